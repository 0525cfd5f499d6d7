#include "spmv_balanced.hpp"

void spmv_balanced(cl::CommandQueue& queue, const cl::Program& program, const SparseMatrix& a,
                   const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& scratch) {
  // SOLUTION
  constexpr int kGroup = 256;
  cl::Kernel short_rows(program, "short_rows");
  cl::Kernel long_rows(program, "long_rows");
  for (cl::Kernel* kernel : {&short_rows, &long_rows}) {
    kernel->setArg(0, a.row_start);
    kernel->setArg(1, a.columns);
    kernel->setArg(2, a.values);
    kernel->setArg(3, x);
    kernel->setArg(4, y);
    kernel->setArg(5, scratch);
  }
  short_rows.setArg(6, a.rows);
  const auto launch = [&](const cl::Kernel& kernel, size_t groups) {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * kGroup),
                               cl::NDRange(kGroup));
  };

  queue.enqueueFillBuffer(scratch, cl_int{0}, 0, sizeof(cl_int));
  launch(short_rows, (a.rows + kGroup - 1) / kGroup);
  // Only the device knows how many rows are long, so the number of groups is an estimate.
  launch(long_rows, std::clamp(a.entries / 1024, 1, 4096));
  // SKELETON
  //: // TODO: take your kernels from the program, set their arguments, and enqueue them.
  // END
}
