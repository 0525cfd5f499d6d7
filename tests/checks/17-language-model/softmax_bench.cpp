#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  constexpr std::size_t kGroup = 256;
  const auto rows = static_cast<std::size_t>(problem.side);
  enqueue(problem, program, "softmax", {{rows * kGroup}, {kGroup}},
          static_cast<int>(problem.output.count / rows), cl::Local(kGroup * sizeof(float)));
}

}  // namespace workbook::bench
