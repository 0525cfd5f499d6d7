#include "fast_pool.hpp"

void fast_pool(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
               const cl::Buffer& out, int width, int height) {
  // SOLUTION
  cl::Kernel kernel(program, "pool");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  // A group of 64 × 4 work-items writes 128 × 4 outputs.
  const size_t across = (width / 2 + 127) / 128;
  const size_t down = (height / 2 + 3) / 4;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(across * 64, down * 4),
                             cl::NDRange(64, 4));
  // SKELETON
  //: // TODO: take your kernels from the program, set their arguments, and enqueue them.
  // END
}
