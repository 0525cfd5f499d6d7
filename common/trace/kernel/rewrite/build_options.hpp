/// \file
/// The options of clBuildProgram, sorted by who needs them.
#pragma once

#include <string>
#include <vector>

namespace workbook::trace {

struct SortedOptions {
  std::vector<std::string> for_clang{};  ///< To read the source with.
  std::string for_driver{};              ///< To build the rewritten source with.
  int version = 120;                     ///< Of OpenCL C: 120 is 1.2.
};

SortedOptions sort_options(const std::string& options);

}  // namespace workbook::trace
