#include "fast_transpose.hpp"

void fast_transpose(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                    const cl::Buffer& out, int width, int height) {
  cl::Kernel kernel(program, "transpose");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  const size_t across = (width + 15) / 16;
  const size_t down = (height + 15) / 16;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(across * 16, down * 16),
                             cl::NDRange(16, 16));
}
