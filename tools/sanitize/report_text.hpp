/// \file
/// What `sanitize` says of a run, for a terminal and as JSON. `status` is the program's.
#pragma once

#include <string>

#include "engine/layer_run.hpp"

namespace workbook {

std::string report_text(const ProgramReport& report, int status);
/// docs/student/sanitize.md describes it.
std::string report_json(const ProgramReport& report, int status);
bool is_report(std::string_view text);

}  // namespace workbook
