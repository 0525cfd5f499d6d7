/// \file
/// Findings about a command that the answer has enqueued. Each marks the line of that call.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "check/check.hpp"

namespace workbook::check {

inline testing::AssertionResult fault_of(const Command& command, Kind kind, std::string message) {
  return failure({.kind = kind, .message = std::move(message), .frames = command.frames});
}

/// Fails the check if a launch in which one work-item writes one output is too small.
inline void demand_items(const Command& launch, Shape outputs,
                         std::string_view advice = "Each output needs a work-item.") {
  const Shape given{static_cast<int>(launch.global[0]),
                    launch.dimensions > 1 ? static_cast<int>(launch.global[1]) : 0,
                    launch.dimensions > 2 ? static_cast<int>(launch.global[2]) : 0};
  if (given.width >= outputs.width && std::max(given.height, 1) >= outputs.height &&
      std::max(given.depth, 1) >= outputs.depth)
    return;
  std::ignore = fault_of(launch, Kind::wrong_argument,
                         fmt::format("{} runs over {} work-items, but has {} outputs to write\n{}",
                                     launch.name, given, outputs, advice));
}

}  // namespace workbook::check
