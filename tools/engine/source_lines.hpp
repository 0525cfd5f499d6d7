/// \file
/// From the addresses in a call stack to the lines of an answer.
#pragma once

#include "engine/building.hpp"

namespace workbook {

/// The line of `file` that each of the addresses lies in, or 0, from what `addr2line -a -s -i` or
/// Apple's `atos` printed for them.
std::vector<int> lines_named_in(std::string_view output, const std::string& file);

/// For each call stack, the innermost line that lies in the answer's host code, or 0.
std::vector<int> lines_in_answer(const std::vector<std::vector<std::uint64_t>>& stacks,
                                 const Installation& installation, const Exercise& exercise,
                                 const Program& program, const Runner& runner);

/// Sets each finding's file and line from its frames, if one lies in the answer, and drops them.
void locate(const std::vector<Finding*>& findings, const Installation& installation,
            const Exercise& exercise, const Program& program, const Runner& runner);

}  // namespace workbook
