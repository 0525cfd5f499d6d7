#include <clblast.h>

#include <stdexcept>

#include "bench/kernels/problem.hpp"
#include "os/export.hpp"

namespace workbook::bench {
namespace {

clblast::StatusCode enqueue_routine(const Problem& problem, cl_mem workspace) {
  constexpr auto kRows = clblast::Layout::kRowMajor;
  constexpr auto kAsItIs = clblast::Transpose::kNo;
  const std::size_t n = problem.side;
  cl_command_queue queue = problem.queue();
  cl_mem in = problem.in(0)();
  cl_mem out = problem.output.buffer();
  if (problem.work == "sum") return clblast::Sum<float>(n * n, out, 0, in, 0, 1, &queue);
  if (problem.work == "transpose")
    return clblast::Omatcopy(kRows, clblast::Transpose::kYes, n, n, 1.0F, in, 0, n, out, 0, n,
                             &queue);
  return clblast::Gemm(kRows, kAsItIs, kAsItIs, n, n, n, 1.0F, in, 0, n, problem.in(1)(), 0, n,
                       0.0F, out, 0, n, &queue, nullptr, workspace);
}

// Made once, so that CLBlast is not timed allocating it.
cl::Buffer workspace_for(const Problem& problem) {
  if (problem.work != "product") return {};
  const std::size_t n = problem.side;
  cl_command_queue queue = problem.queue();
  std::size_t bytes = 0;
  clblast::GemmTempBufferSize<float>(clblast::Layout::kRowMajor, clblast::Transpose::kNo,
                                     clblast::Transpose::kNo, n, n, n, 0, n, 0, n, 0, n, &queue,
                                     bytes);
  return bytes == 0 ? cl::Buffer() : cl::Buffer(problem.context, CL_MEM_READ_WRITE, bytes);
}

}  // namespace

WORKBOOK_EXPORT void workbook_peer(Problem& problem, std::vector<Contender>& contenders) {
  const auto run = [&problem, workspace = workspace_for(problem)] {
    const clblast::StatusCode status = enqueue_routine(problem, workspace());
    if (status != clblast::StatusCode::kSuccess)
      throw std::runtime_error("it fails with status " + std::to_string(static_cast<int>(status)));
  };
  contenders.push_back({.name = "CLBlast",
                        .role = "peer",
                        .run = run,
                        .note = "CLBlast with its shipped parameters, untuned"});
}

}  // namespace workbook::bench
