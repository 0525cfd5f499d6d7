/// \file
/// What `bench` tells a student after the table. Each function returns lines of prose.
#pragma once

#include <optional>
#include <string>

#include "bench/access_profile.hpp"

namespace workbook {

/// Where an answer stands in one run.
struct Standing {
  bool on_cpu = true;
  bool memory_bound = true;
  double seconds = 0;
  double spread = 0;
  double roof_seconds = 0;
  double our_seconds = 0;  ///< Of our fastest kernel in this run; 0 if there was none.
  std::string our_name{};
};

/// Whether there is enough to gain that a trace is worth its time.
bool has_room_to_improve(const Standing& standing);

std::string comparison_with_best(const Standing& standing, std::optional<double> best_seconds);

/// The one change that is likely to gain most. `profile` is needed only if there is room to improve.
std::string next_step_for(const Standing& standing, const std::optional<AccessProfile>& profile);

}  // namespace workbook
