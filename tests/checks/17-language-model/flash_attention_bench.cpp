#include "bench/kernels/launch.hpp"

namespace workbook::bench {

void workbook_launch(Problem& problem, const cl::Program& program, HostCode /*host*/) {
  constexpr std::size_t kSize = 64;
  constexpr std::size_t kQueries = 64;
  const auto n = static_cast<std::size_t>(problem.side);
  const std::size_t heads = problem.output.count / (n * kSize);
  const std::size_t group =
      cl::Kernel(program, "flash_attention")
          .getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(problem.device)[0];
  enqueue(problem, program, "flash_attention",
          {{(n + kQueries - 1) / kQueries * group, heads}, {group, 1}}, problem.side);
}

}  // namespace workbook::bench
