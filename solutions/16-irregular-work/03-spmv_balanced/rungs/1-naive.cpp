#include "spmv_balanced.hpp"

void spmv_balanced(cl::CommandQueue& queue, const cl::Program& program, const SparseMatrix& a,
                   const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& /*scratch*/) {
  cl::Kernel kernel(program, "all_rows");
  kernel.setArg(0, a.row_start);
  kernel.setArg(1, a.columns);
  kernel.setArg(2, a.values);
  kernel.setArg(3, x);
  kernel.setArg(4, y);
  kernel.setArg(5, a.rows);
  const size_t groups = (a.rows + 255) / 256;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * 256), cl::NDRange(256));
}
