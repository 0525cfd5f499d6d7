/// \file
/// What a student is told: the evidence for every point that they lost.
#pragma once

#include "teach/results/grade.hpp"
#include "teach/results/json.hpp"

namespace workbook {

enum class Audience { student, instructor };  ///< Only the instructor gets the hidden checks' data.

/// The values for the feedback page, with numbers as text. They have nothing of a private seed.
Json feedback_of(const Grade& grade, const GradingInputs& inputs, Audience audience);

}  // namespace workbook
