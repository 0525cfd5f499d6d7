#include "fast_conv.hpp"

void fast_conv(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
               const cl::Buffer& filter, const cl::Buffer& out, int width, int height) {
  cl::Kernel kernel(program, "convolve");
  kernel.setArg(0, in);
  kernel.setArg(1, filter);
  kernel.setArg(2, out);
  kernel.setArg(3, width);
  kernel.setArg(4, height);
  // A group of 32 × 4 work-items writes 32 × 32 outputs.
  const size_t across = (width + 31) / 32;
  const size_t down = (height + 31) / 32;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(across * 32, down * 4),
                             cl::NDRange(32, 4));
}
