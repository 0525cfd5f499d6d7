/// \file
/// Whether a kernel's parameters are those that its task names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "trace/kernel/parameters.hpp"
#include "verdict/finding.hpp"

namespace workbook::check {

/// Reads "global const float* in, int n".
std::vector<trace::Parameter> parse_signature(std::string_view signature);

/// How the declared parameters differ from the signature, in a way that a launch cannot bridge.
/// Names, `const`, signedness, vector widths of pointers, and `global` against `constant` are free.
std::optional<Finding> find_mismatch(const std::string& kernel,
                                     const std::vector<trace::Parameter>& declared,
                                     std::string_view signature);

}  // namespace workbook::check
