#include "fast_matmul.hpp"

void fast_matmul(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& a,
                 const cl::Buffer& b, const cl::Buffer& c, int m, int n, int k) {
  // TODO: take your kernels from the program, set their arguments, and enqueue them.
}
