/// \file
/// What the grader leaves to the instructor.
#pragma once

#include <string>

namespace workbook {

struct Review {
  std::string text{};
  /// The lines for the course file that would settle it; empty if it holds no score back.
  std::string lines{};

  bool operator==(const Review&) const = default;

  [[nodiscard]] std::string whole_text() const {
    return lines.empty() ? text : text + " This settles it, in the course file:\n" + lines;
  }
};

}  // namespace workbook
