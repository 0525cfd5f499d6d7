/// \file
/// Who made each submission of a Gradescope export, and when.
#pragma once

#include <istream>
#include <map>

#include "teach/download/submission.hpp"

namespace workbook {

/// Reads submission_metadata.yml into submissions without files, by the name of their folder.
/// Throws std::runtime_error, with the line, if it is not YAML.
std::map<std::string, Submission> read_gradescope_metadata(std::istream& yaml);

}  // namespace workbook
