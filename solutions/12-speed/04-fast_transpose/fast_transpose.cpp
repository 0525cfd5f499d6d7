#include "fast_transpose.hpp"

void fast_transpose(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                    const cl::Buffer& out, int width, int height) {
  // SOLUTION
  cl::Kernel kernel(program, "transpose");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  // A group of 64 × 4 work-items moves a tile of 64 × 64. Dimension 0 counts tiles downwards.
  const size_t across = (width + 63) / 64;
  const size_t down = (height + 63) / 64;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(down * 64, across * 4),
                             cl::NDRange(64, 4));
  // SKELETON
  //: // TODO: take your kernels from the program, set their arguments, and enqueue them.
  // END
}
