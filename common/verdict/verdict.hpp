/// \file
/// A verdict: all that the workbook has to say about one answer.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

enum class Status {
  passed,
  failed,
  not_started,  ///< The answer is the skeleton, or there is none.
  skipped,      ///< This machine lacks something that the exercise needs.
  error,        ///< The fault is the workbook's or the machine's, not the student's.
};

std::string_view name_of(Status status);

struct CheckResult {
  std::string name{};
  int weight = 0;
  bool passed = false;        ///< It drew no finding at all.
  bool right_output = false;  ///< It earns its weight, though it may have drawn a finding.
  /// Why its output is not right, or else why it has not passed. Nothing if it passed or never ran.
  std::optional<Finding> finding{};
  bool hidden = false;  ///< Students do not have it, and are told none of its data.
};

struct Verdict {
  std::string id{};
  std::string chapter{};
  Status status = Status::not_started;
  std::vector<CheckResult> checks{};
  std::vector<Finding> findings{};       ///< The one to fix first, unless there is none.
  std::vector<std::string> unchecked{};  ///< What could not be examined, such as "races".
  std::vector<std::string> notes{};      ///< Remarks that are nobody's mistake.
  std::string output{};                  ///< The start of what the answer printed.
  std::string device{};                  ///< Empty if nothing ran.
  std::vector<Finding> deductions{};  ///< The findings that have a price: the first of each rule.

  /// At the default prices.
  [[nodiscard]] double points() const;
  [[nodiscard]] int max_points() const;
};

/// The verdicts of one call of `workbook check`.
struct Results {
  std::string device{};
  unsigned seed = 0;
  std::vector<Verdict> verdicts{};
};

/// The format of `check --json`, which docs/student/commands.md describes.
std::string to_json(const Results& results);
/// Nothing if the text is damaged or in another format.
std::optional<Results> results_from_json(std::string_view text);

}  // namespace workbook
