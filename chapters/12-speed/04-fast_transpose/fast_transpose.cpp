#include "fast_transpose.hpp"

void fast_transpose(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                    const cl::Buffer& out, int width, int height) {
  // TODO: take your kernels from the program, set their arguments, and enqueue them.
}
