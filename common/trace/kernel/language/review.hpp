/// \file
/// Holds a program to the rules of OpenCL C, before any driver sees it.
///
/// Drivers accept more than the language has, and each accepts something else. So clang reads the
/// program as the compiler of the plainest device would: one that has no extension, and is not clang.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook::trace {

struct SourceToReview {
  std::string text{};
  std::string file{};     ///< Where the findings are placed.
  std::string options{};  ///< Those of clBuildProgram.
  std::string prelude{};  ///< It goes before the text, and is not reviewed.
};

struct LanguageReview {
  /// The one to fix first. Unless its severity is `wrong_output`, the program can still be run.
  std::optional<Finding> mistake{};
  std::vector<Finding> notes{};  ///< The first of each rule.
};

/// `clang` is the program to run. Throws std::runtime_error if it cannot read the source at all.
LanguageReview review_language(const SourceToReview& source, const std::string& clang);

}  // namespace workbook::trace
