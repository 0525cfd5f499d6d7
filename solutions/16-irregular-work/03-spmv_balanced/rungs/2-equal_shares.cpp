#include "spmv_balanced.hpp"

void spmv_balanced(cl::CommandQueue& queue, const cl::Program& program, const SparseMatrix& a,
                   const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& scratch) {
  constexpr int kGroup = 256;
  constexpr int kChunk = 8 * kGroup;
  const auto launch = [&](const char* name, size_t groups, const auto&... arguments) {
    cl::Kernel kernel(program, name);
    cl_uint position = 0;
    (kernel.setArg(position++, arguments), ...);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * kGroup),
                               cl::NDRange(kGroup));
  };
  const cl_int chunks = a.entries / kChunk + 1;
  launch("find_rows", a.rows / kGroup + 1, a.row_start, scratch, y, a.rows, chunks);
  launch("multiply", chunks, a.row_start, a.columns, a.values, x, scratch, y, a.rows);
}
