#include "bench/kernels/launch.hpp"
#include "fast_pool.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode host) {
  as_function<decltype(fast_pool)>(host)(problem.queue, program, problem.in(0),
                                         problem.output.buffer, problem.side, problem.side);
}

}  // namespace workbook::bench
