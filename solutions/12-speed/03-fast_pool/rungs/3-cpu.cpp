#include "fast_pool.hpp"

void fast_pool(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
               const cl::Buffer& out, int width, int height) {
  cl::Kernel kernel(program, "pool");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  const size_t down = (height / 2 + 3) / 4;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(1, down), cl::NDRange(1, 1));
}
