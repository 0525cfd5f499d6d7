/// \file
/// Compares a program's output with the expected one.
#pragma once

#include <optional>
#include <string_view>

#include "verdict/finding.hpp"

namespace workbook {

/// The first difference, word by word. Each of , ; : = ( ) [ ] is a word of its own. Two numbers
/// agree if they differ by at most `tolerance`, times the expected one if that is larger than 1.
/// If `expected` has a zero byte, bytes are compared. `name` is what the finding calls the output.
std::optional<Finding> first_difference(std::string_view actual, std::string_view expected,
                                        double tolerance, std::string_view name);

}  // namespace workbook
