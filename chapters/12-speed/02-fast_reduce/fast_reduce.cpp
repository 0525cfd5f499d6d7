#include "fast_reduce.hpp"

void fast_reduce(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                 const cl::Buffer& scratch, const cl::Buffer& sum, int n) {
  // TODO: take your kernels from the program, set their arguments, and enqueue them.
}
