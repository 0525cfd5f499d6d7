#include "fast_transpose.hpp"

void fast_transpose(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                    const cl::Buffer& out, int width, int height) {
  cl::Kernel kernel(program, "transpose");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  // A group of 32 × 8 work-items moves a tile of 32 × 32.
  const size_t across = (width + 31) / 32;
  const size_t down = (height + 31) / 32;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(across * 32, down * 8),
                             cl::NDRange(32, 8));
}
