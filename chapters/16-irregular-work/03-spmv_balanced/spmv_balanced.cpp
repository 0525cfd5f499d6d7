#include "spmv_balanced.hpp"

void spmv_balanced(cl::CommandQueue& queue, const cl::Program& program, const SparseMatrix& a,
                   const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& scratch) {
  // TODO: take your kernels from the program, set their arguments, and enqueue them.
}
