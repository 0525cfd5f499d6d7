/// \file
/// Verifying contenders, and timing them side by side.
#pragma once

#include "bench/kernels/problem.hpp"

#include <optional>

namespace workbook::bench {

/// By the wall clock.
double seconds_of(const std::function<void()>& action);

/// Runs it on an output full of NaN, and says what is wrong with the result, if anything.
std::optional<std::string> try_out(Problem& problem, Contender& contender);

/// Fills in `seconds`, from the first enqueue to the end of clFinish. The contenders take turns at
/// random, so that a machine's slow spell falls on all alike.
void time_all(Problem& problem, std::vector<Contender>& contenders);

}  // namespace workbook::bench
