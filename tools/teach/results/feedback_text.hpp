/// \file
/// The values of feedback_of() as plain text.
#pragma once

#include <string>

#include "teach/results/json.hpp"

namespace workbook {

/// All that the page says of one of its "exercises".
std::string exercise_text(const Json& feedback);
/// About lateness, and the adjustments to the total.
std::string remarks_text(const Json& feedback);
/// The whole page.
std::string feedback_text(const Json& feedback);
/// Each exercise's score and first mistake, and the remarks.
std::string feedback_summary(const Json& feedback);

}  // namespace workbook
