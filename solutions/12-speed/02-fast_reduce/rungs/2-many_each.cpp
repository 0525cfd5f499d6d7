#include "fast_reduce.hpp"

void fast_reduce(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                 const cl::Buffer& scratch, const cl::Buffer& sum, int n) {
  cl::Kernel kernel(program, "sum_groups");
  const auto pass = [&](const cl::Buffer& from, const cl::Buffer& to, int count, size_t groups) {
    kernel.setArg(0, from);
    kernel.setArg(1, to);
    kernel.setArg(2, count);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * 256), cl::NDRange(256));
  };
  // At least 32 elements for each work-item, and few enough sums for one group to finish.
  const int groups = std::clamp(n / (256 * 32), 1, 4096);
  pass(in, groups > 1 ? scratch : sum, n, groups);
  if (groups > 1) pass(scratch, sum, groups, 1);
}
