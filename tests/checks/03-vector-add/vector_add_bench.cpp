#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  enqueue(problem, program, "vector_add", line_of(problem.count()), problem.count());
}

}  // namespace workbook::bench
