/// \file
/// Finds the cause behind a compiler's error in a kernel.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

/// What is known beside the compiler's own words.
struct ErrorContext {
  std::string_view source{};       ///< The file, whose lines the error counts.
  bool is_newer_language = false;  ///< It is built as OpenCL C 2.0 or later.
  /// If a call fits no form of its function, and they are known: "float", "global int*".
  std::vector<std::string> argument_types{};
};

/// The finding of the rule that has the fix for a `compile-error` in OpenCL C, or else the error
/// itself. It reads the words of clang, on which nearly every driver is built.
Finding with_its_fix(Finding error, const ErrorContext& context);

/// Whether a kernel's source alone shows the finding, so that it depends on no case.
bool is_about_language(const Finding& finding);

/// The function of a call that fits none of its forms, or "" for another error.
std::string function_without_match(std::string_view error);

}  // namespace workbook
