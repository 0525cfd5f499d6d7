#include "bench/kernels/launch.hpp"
#include "fast_reduce.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode host) {
  as_function<decltype(fast_reduce)>(host)(problem.queue, program, problem.in(0), problem.scratch,
                                           problem.output.buffer, problem.count());
}

}  // namespace workbook::bench
