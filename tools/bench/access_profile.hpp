/// \file
/// How an answer uses memory, from the trace of one of its checks' cases.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/engine.hpp"

namespace workbook {

/// The line whose requests cost most beyond the fewest sectors, or turns, that they could.
struct CostlyLine {
  int line = 0;
  double taken = 0;  ///< For each request, on average.
  double fewest = 0;
  double share = 0;  ///< Its needless part of the whole launch's cost.
};

struct AccessProfile {
  std::string case_name{};
  std::string file{};
  std::size_t group = 0;  ///< Work-items; 0 unless the answer chooses it.
  bool uses_local_memory = false;
  int busiest_line = 0;        ///< It loads most of the bytes.
  int floats_per_load = 0;     ///< On that line.
  double loads_per_input = 0;  ///< Of each byte, from global and local memory together.
  CostlyLine sectors{};
  CostlyLine turns{};
};

/// That of the busiest launch in the case that is most like a timed run. Nothing if no launch was
/// traced. Throws std::runtime_error if the machine is at fault.
std::optional<AccessProfile> profile_of(Engine& engine, const Request& request);

}  // namespace workbook
