/// \file
/// How an exercise is launched for timing.
///
/// ID_bench.cpp, beside its checks, defines workbook_launch(), and is loaded as a module.
#pragma once

#include <cstddef>

#include "bench/kernels/problem.hpp"
#include "os/export.hpp"

namespace workbook::bench {

/// The function that has the exercise's id as its name, from an answer, a rung or the solution.
using HostCode = void (*)();

/// Enqueues the work once. `host` is null for an exercise that has only a kernel.
WORKBOOK_EXPORT void workbook_launch(Problem& problem, const cl::Program& program, HostCode host);

/// `as_function<decltype(ID)>(host)` can be called as ID.hpp declares.
template <typename Function>
Function* as_function(HostCode host) {
  return reinterpret_cast<Function*>(host);
}

inline constexpr std::size_t kGroupSide = 16;

struct Range {
  cl::NDRange global;
  cl::NDRange local;
};

/// At least so many work-items, in groups of 256.
inline Range line_of(int items) {
  constexpr std::size_t kGroup = kGroupSide * kGroupSide;
  return {{(items + kGroup - 1) / kGroup * kGroup}, {kGroup}};
}

/// At least `side` × `side` work-items, in groups of 16 × 16.
inline Range square_of(int side) {
  const std::size_t rounded = (side + kGroupSide - 1) / kGroupSide * kGroupSide;
  return {{rounded, rounded}, {kGroupSide, kGroupSide}};
}

/// Launches a kernel that takes the inputs, the output, and then `rest`.
template <typename... Rest>
void enqueue(Problem& problem, const cl::Program& program, const char* name, const Range& range,
             const Rest&... rest) {
  cl::Kernel kernel(program, name);
  cl_uint position = 0;
  for (const Array& input : problem.inputs) kernel.setArg(position++, input.buffer);
  kernel.setArg(position++, problem.output.buffer);
  (kernel.setArg(position++, rest), ...);
  problem.queue.enqueueNDRangeKernel(kernel, cl::NullRange, range.global, range.local);
}

}  // namespace workbook::bench
