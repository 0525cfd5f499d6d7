#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  enqueue(problem, program, "transpose_tiled", square_of(problem.side), problem.side, problem.side);
}

}  // namespace workbook::bench
