/// \file
/// Which checks of a failed answer have the right output all the same, and which findings have a price.
#pragma once

#include <functional>
#include <optional>

#include "course/course.hpp"
#include "engine/check_run.hpp"

namespace workbook {

/// The earliest of the findings that are nearest to the cause.
std::optional<Finding> cause_among(const std::vector<Finding>& findings);

/// Runs these checks again, so that a finding with a price neither ends them nor changes their output.
using LenientRun = std::function<CheckRun(const std::vector<std::string>& checks)>;

/// Fills in the verdict's checks and deductions from `run`, and from a lenient run if one is given
/// and needed. The verdict must have its finding already. Nothing has its line yet.
void fill_in_score(const Exercise& exercise, const CheckRun& run, const LenientRun& run_leniently,
                   Verdict& verdict);

}  // namespace workbook
