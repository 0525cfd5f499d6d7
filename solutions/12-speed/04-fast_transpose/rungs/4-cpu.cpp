#include "fast_transpose.hpp"

void fast_transpose(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                    const cl::Buffer& out, int width, int height) {
  cl::Kernel kernel(program, "transpose");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  const size_t across = (width + 1023) / 1024;
  const size_t down = (height + 1023) / 1024;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(across, down), cl::NDRange(1, 1));
}
