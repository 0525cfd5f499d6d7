#include "bitonic_sort.hpp"

void bitonic_sort(cl::CommandQueue& queue, cl::Kernel& order_pairs, const cl::Buffer& keys,
                  cl_int n) {
  // SOLUTION
  order_pairs.setArg(0, keys);
  order_pairs.setArg(1, n);
  const auto step = [&](cl_int mask) {
    order_pairs.setArg(2, mask);
    queue.enqueueNDRangeKernel(order_pairs, cl::NullRange, cl::NDRange(n));
  };
  // Each iteration starts with sorted runs of block / 2 keys, and merges them in pairs.
  for (cl_int block = 2; block / 2 < n; block *= 2) {
    step(block - 1);
    for (cl_int gap = block / 4; gap > 0; gap /= 2) step(gap);
  }
  // SKELETON
  //: // TODO: for each block size, launch order_pairs once for each of its steps.
  // END
}
