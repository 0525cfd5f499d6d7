/// \file
/// Keeps an assignment's exercises and its maximum the same from one grading to the next.
#pragma once

#include "teach/assignment/assignment.hpp"
#include "teach/assignment/review.hpp"
#include "teach/download/submission.hpp"
#include "teach/store/store.hpp"

namespace workbook {

/// Throws UsageError if an exercise had hidden checks in these results, and has none now.
void require_hidden_checks(const Assignment& assignment, const fs::path& results);

/// If the assignment names no exercises, takes out the advanced ones that nobody has started, and
/// those that earlier results in that folder lack. Returns what the instructor must know of it.
std::vector<Review> leave_out_advanced(Assignment& assignment, const Download& download,
                                       const Store& store, const fs::path& results);

}  // namespace workbook
