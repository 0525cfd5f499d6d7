#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  enqueue(problem, program, "max_pool", square_of(problem.side / 2), problem.side, problem.side);
}

}  // namespace workbook::bench
