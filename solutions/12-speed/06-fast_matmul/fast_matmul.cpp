#include "fast_matmul.hpp"

void fast_matmul(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& a,
                 const cl::Buffer& b, const cl::Buffer& c, int m, int n, int k) {
  // SOLUTION
  cl::Kernel kernel(program, "multiply");
  kernel.setArg(0, a);
  kernel.setArg(1, b);
  kernel.setArg(2, c);
  kernel.setArg(3, m);
  kernel.setArg(4, n);
  kernel.setArg(5, k);
  // A group writes 128 × 128 outputs.
  const size_t across = (n + 127) / 128;
  const size_t down = (m + 127) / 128;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(across * 16, down * 8),
                             cl::NDRange(16, 8));
  // SKELETON
  //: // TODO: take your kernels from the program, set their arguments, and enqueue them.
  // END
}
