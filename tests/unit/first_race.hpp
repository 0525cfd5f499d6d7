#pragma once

#include "trace/kernel/trace.hpp"

namespace workbook::trace {

inline std::optional<Finding> find_race(const Trace& trace) {
  const std::vector<Finding> races = find_races(trace, 1);
  return races.empty() ? std::nullopt : std::optional(races.front());
}

}  // namespace workbook::trace
