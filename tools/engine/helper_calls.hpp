/// \file
/// Which of the nested calls in an answer a finding marks.
#pragma once

#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

/// One of `lines`, which lead from an OpenCL call out through the answer's own functions; or 0 if
/// there are none. It is the first, unless that lies in a helper which only passes on what the
/// finding is about: the events to wait for, a map's flags, or a kernel's arguments.
int line_to_edit(const Finding& finding, const std::vector<int>& lines, std::string_view source);

}  // namespace workbook
