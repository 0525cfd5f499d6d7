/// \file
/// An exercise's checks, run once on one device, and what came of each.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/options.hpp"
#include "verdict/finding.hpp"

namespace workbook {

struct CheckOutcome {
  bool passed = false;
  /// Oldest first. If the check failed, a call that returned an error is among them.
  std::vector<Finding> findings{};
  std::vector<Finding> suspected_causes{};
  /// By setting::kRunOrder, the results of launches that differ in that order.
  std::map<std::string, std::vector<Finding>> depends_on_order{};
  std::vector<Finding> tolerated{};  ///< Those that it went on after, in a lenient run.
  bool has_endless_loop = false;     ///< The tracer stopped a work-item that would never end.
  bool cut_short = false;            ///< The process ended during this check.
  bool ended_in_kernel = false;      ///< It crashed or passed a limit during a launch.
};

struct CheckRun {
  /// By name. A check that never started, since an earlier one hit a limit, is absent.
  std::map<std::string, CheckOutcome> checks{};
  std::string device{};
  std::string output{};
  std::string missing_feature{};  ///< Its name. Further lines say where to get it.
  std::set<std::string> unchecked{};
  std::set<std::string> notes{};
  bool ran_a_kernel = false;

  [[nodiscard]] bool passed(const std::string& check) const;
};

struct CheckRunPlan {
  fs::path program{};
  fs::path report{};  ///< A file that this run alone uses, in the folder to run in.
  std::string suite{};
  std::vector<std::string> checks{};
  std::map<std::string, std::string> environment{};
  Limits limits = kCheckLimits;
  Runner runner = run;
  std::function<void(std::string_view)> on_output{};
  unsigned seed = kDefaultSeed;
};

/// PoCL's compiler prints "1 error generated." among the answer's own output.
std::string without_compiler_tally(std::string_view output);

/// Starts the program again after a crash, so that one check cannot take the others' points.
CheckRun execute_checks(const CheckRunPlan& plan);

}  // namespace workbook
