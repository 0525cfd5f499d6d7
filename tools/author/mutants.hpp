/// \file
/// Small mechanical edits of a solution. One that still passes shows a gap in the checks, unless it
/// is as right as the original.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace workbook {

struct Mutant {
  int line = 0;
  std::string label{};  ///< The changed line, or "without " and the dropped one.
  std::string text{};   ///< The whole file.
};

/// The mutants of what a student would write: the lines that the skeleton lacks.
std::vector<Mutant> mutants_of(std::string_view marked_solution);

/// The same code, but no cache has seen it: each kernel starts with a statement that has this number.
/// A new function would not do, since the tracer leaves out one that nothing calls.
std::string with_unique_edit(std::string source, unsigned number);

}  // namespace workbook
