/// \file
/// Who made the submission that Gradescope's autograder is given, and when.
#pragma once

#include "os/files.hpp"
#include "teach/download/submission.hpp"

namespace workbook {

/// Adds what submission_metadata.json says.
void read_gradescope_submission(const fs::path& file, Submission& submission);

}  // namespace workbook
