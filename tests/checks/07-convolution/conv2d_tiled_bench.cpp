#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  constexpr int kRadius = 2;
  constexpr std::size_t kTileSide = kGroupSide + 2 * kRadius;
  enqueue(problem, program, "conv2d_tiled", square_of(problem.side), problem.side, problem.side,
          kRadius, cl::Local(kTileSide * kTileSide * sizeof(float)));
}

}  // namespace workbook::bench
