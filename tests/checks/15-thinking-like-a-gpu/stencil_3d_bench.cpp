#include "../works/stencil.hpp"
#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  constexpr int kLayers = 128;
  constexpr std::size_t kAcross = 64;
  constexpr std::size_t kDown = 4;
  const std::size_t edge = stencil::edge_for(problem.side);
  const Range range{{(edge + kAcross - 1) / kAcross * kAcross, (edge + kDown - 1) / kDown * kDown,
                     stencil::kDepth / kLayers},
                    {kAcross, kDown, 1}};
  const auto width = static_cast<int>(edge);
  enqueue(problem, program, "stencil_3d", range, width, width, stencil::kDepth, kLayers,
          stencil::kCentre, stencil::kSide);
}

}  // namespace workbook::bench
