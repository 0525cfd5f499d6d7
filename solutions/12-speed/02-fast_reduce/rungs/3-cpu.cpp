#include "fast_reduce.hpp"

void fast_reduce(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                 const cl::Buffer& scratch, const cl::Buffer& sum, int n) {
  cl::Kernel kernel(program, "sum_stretches");
  const auto pass = [&](const cl::Buffer& from, const cl::Buffer& to, int count, int each) {
    const int items = (count + each - 1) / each;
    kernel.setArg(0, from);
    kernel.setArg(1, to);
    kernel.setArg(2, count);
    kernel.setArg(3, each);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(items), cl::NDRange(1));
    return items;
  };
  // Up to 256 stretches, each a whole number of 1,024 floats.
  const int each = (n / (256 * 1024) + 1) * 1024;
  const int sums = pass(in, scratch, n, each);
  pass(scratch, sum, sums, sums);
}
