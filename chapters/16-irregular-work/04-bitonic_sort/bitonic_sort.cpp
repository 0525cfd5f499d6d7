#include "bitonic_sort.hpp"

void bitonic_sort(cl::CommandQueue& queue, cl::Kernel& order_pairs, const cl::Buffer& keys,
                  cl_int n) {
  // TODO: for each block size, launch order_pairs once for each of its steps.
}
