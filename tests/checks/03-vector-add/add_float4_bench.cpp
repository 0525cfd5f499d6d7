#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  enqueue(problem, program, "add_float4", line_of((problem.count() + 3) / 4), problem.count());
}

}  // namespace workbook::bench
