/// \file
/// A student's entry in results.json. docs/instructor/grading.md describes it.
#pragma once

#include "teach/results/grade.hpp"
#include "teach/results/json.hpp"

namespace workbook {

Json record_of(const Grade& grade, const Assignment& assignment);

/// For the key "needs_a_human".
Json texts_of(const std::vector<Review>& reviews);

}  // namespace workbook
