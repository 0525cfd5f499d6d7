#include "bench/kernels/launch.hpp"
#include "spmv_balanced.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode host) {
  const SparseMatrix a{.rows = static_cast<cl_int>(problem.output.count),
                       .entries = static_cast<cl_int>(problem.inputs[0].count),
                       .row_start = problem.in(2),
                       .columns = problem.in(1),
                       .values = problem.in(0)};
  as_function<decltype(spmv_balanced)>(host)(problem.queue, program, a, problem.in(3),
                                             problem.output.buffer, problem.scratch);
}

}  // namespace workbook::bench
