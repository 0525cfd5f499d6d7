#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  enqueue(problem, program, "grid_stride", line_of((problem.count() + 15) / 16), problem.count());
}

}  // namespace workbook::bench
