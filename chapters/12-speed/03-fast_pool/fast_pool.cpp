#include "fast_pool.hpp"

void fast_pool(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
               const cl::Buffer& out, int width, int height) {
  // TODO: take your kernels from the program, set their arguments, and enqueue them.
}
