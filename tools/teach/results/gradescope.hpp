/// \file
/// The results that Gradescope's autograder hands over.
#pragma once

#include "teach/results/grade.hpp"

namespace workbook {

/// Gradescope's results.json, on one line. Its texts say what the feedback page does.
std::string gradescope_results(const Grade& grade, const GradingInputs& inputs);

}  // namespace workbook
