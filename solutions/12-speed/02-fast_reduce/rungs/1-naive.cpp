#include "fast_reduce.hpp"

void fast_reduce(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                 const cl::Buffer& scratch, const cl::Buffer& sum, int n) {
  cl::Kernel kernel(program, "sum_groups");
  cl::Buffer source = in;
  int from = 0;
  int to = 0;
  do {
    const int groups = (n + 255) / 256;
    kernel.setArg(0, source);
    kernel.setArg(1, from);
    kernel.setArg(2, groups > 1 ? scratch : sum);
    kernel.setArg(3, groups > 1 ? to : 0);
    kernel.setArg(4, n);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(size_t{256} * groups),
                               cl::NDRange(256));
    source = scratch;
    from = to;
    to += groups;
    n = groups;
  } while (n > 1);
}
