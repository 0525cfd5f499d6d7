/// \file
/// One launch of a rewritten kernel: what goes into its scratch buffer, and the trace that comes out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "trace/kernel/program.hpp"
#include "trace/kernel/trace.hpp"

namespace workbook::trace {

/// The choices that the specification leaves to a device.
struct Schedule {
  unsigned sub_group_size = 32;
  std::size_t first_group = 0;  ///< The groups run in the order of their ids, from this one round.
};

/// What a kernel can reach through one argument, or through a pointer in shared virtual memory.
struct LaunchMemory {
  Array array{};  ///< Of 0 bytes, if the argument is no memory.
  /// For an argument, how far behind the array's start it points. Otherwise the array's address.
  std::uint64_t address = 0;
  /// For each byte of the array's block, 0 if it has been set. The launch brings it up to date. It
  /// is null or empty if all have been.
  std::string* states = nullptr;
};

struct LaunchPlan {
  std::string kernel{};
  unsigned dimensions = 1;
  Ids global{1, 1, 1};
  Ids local{1, 1, 1};
  Ids offset{};
  Schedule schedule{};
  RunOrder order = RunOrder::forwards;
  bool is_repeat = false;  ///< The launch has run before, so it prints nothing.
  std::size_t most_local_bytes = 0;
  std::vector<LaunchMemory> memory{};  ///< One for each argument, and then any others.
  bool sample_is_enough = false;       ///< Log all groups only if that costs no more than a sample.
  /// How many real work-items may share the groups of a large launch that has no atomic functions.
  std::size_t most_slices = 1;
};

/// The way to the device.
struct ScratchBuffer {
  std::function<void(std::size_t bytes)> reserve;
  std::function<void(std::size_t to, std::string_view bytes)> write;
  /// Runs the rewritten kernel, in so many groups of one work-item.
  std::function<void(std::size_t slices, std::size_t local_bytes)> run;
  std::function<void(std::size_t from, std::size_t bytes, void* to)> read;
};

/// What a kernel's local arguments and variables come to, if that is more than the plan allows.
struct TooMuchLocalMemory {
  std::size_t bytes = 0;
};

/// Throws that, or Untraceable if the work-items' private memory does not fit.
Trace run_traced(const TracedProgram& program, const LaunchPlan& plan,
                 const ScratchBuffer& scratch);

}  // namespace workbook::trace
