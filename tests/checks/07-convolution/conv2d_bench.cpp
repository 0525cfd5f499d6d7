#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  constexpr int kRadius = 2;
  enqueue(problem, program, "conv2d", square_of(problem.side), problem.side, problem.side, kRadius);
}

}  // namespace workbook::bench
