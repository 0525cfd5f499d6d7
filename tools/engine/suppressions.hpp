/// \file
/// A file of findings that are not to be reported. Each line has a rule's id or a kind, and may then
/// have a kernel's name, a file, or FILE:LINE. A `#` starts a comment.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

struct Suppression {
  std::string rule{};
  std::string place{};  ///< Empty for everywhere.
  int line = 0;         ///< 0 for all.

  /// `kernel` is empty for a finding about host code. A race is at either of its lines.
  [[nodiscard]] bool covers(const Finding& finding, std::string_view kernel) const;
};

/// Throws std::runtime_error, with `name` and the line, for a rule that does not exist.
std::vector<Suppression> parse_suppressions(std::string_view text, std::string_view name);

}  // namespace workbook
