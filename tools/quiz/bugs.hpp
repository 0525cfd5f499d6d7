/// \file
/// "Find the bug": right kernels from the chapters' data, each with edits that break it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "quiz/question.hpp"
#include "verdict/finding.hpp"

namespace workbook::quiz {

inline constexpr const char* kBugTopic = "bugs";

/// A right kernel, or that kernel with one bug. It takes `in`, `out` and `n`. Its tile, if it has
/// one, is a fourth parameter.
struct KernelVersion {
  std::string purpose{};
  std::string source{};
  std::optional<Kind> bug{};
  int line = 0;       ///< Where the bug shows; 0 if no one line is to blame.
  std::string fix{};  ///< The right kernel's line, for the one that differs.
  std::string why{};  ///< With the placeholders of fill_in().
};

/// The last group is never full, and there are at least three.
struct LaunchSizes {
  int n = 0;
  int group = 0;
};

inline const std::vector<int> kBugGroupSizes = {16, 64};

bool can_be_asked_about(Kind kind);

/// Replaces {n}, {group} and {global}, and {last} by n - 1. Throws std::runtime_error for any other.
std::string fill_in(const std::string& text, LaunchSizes sizes);

/// The forms for one chapter's kernels. Their choices are only the kinds of bug that those have.
Topic bugs_topic(const std::vector<KernelVersion>& versions);

}  // namespace workbook::quiz
