/// \file
/// Naming the cause of wrong values, by making the usual mistakes on the host too.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "check/compare.hpp"
#include "check/data.hpp"

namespace workbook::check {

/// `Slip` is an enum of the mistakes that a check's own computation can make, with `none` among them.
template <typename Slip>
struct SuspectedSlip {
  Slip slip = Slip::none;
  const char* advice = "";
};

/// Small whole numbers, so that a student can redo a failure by hand.
inline Grid<float> whole_numbers(Shape shape, int limit) {
  const std::vector<int> values = random_vector<int>(shape.count(), -limit, limit);
  return {shape, {values.begin(), values.end()}};
}

/// same_grid(), which names a suspect if it alone accounts for every output, and otherwise asks
/// `explain` for a cause.
template <typename Slip>
testing::AssertionResult same_grid_or_slip(const Grid<float>& actual,
                                           const std::function<Grid<Sum>(Slip)>& on_host,
                                           const std::vector<SuspectedSlip<Slip>>& suspects,
                                           const Explain& explain = {}) {
  const auto close = [](float found, const Sum& sum) {
    if (std::isfinite(sum.value)) return sum.accepts(found);
    return std::isnan(sum.value) ? std::isnan(found) : found == sum.value;
  };
  const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
    std::vector<const char*> fitting;
    for (const SuspectedSlip<Slip>& suspect : suspects) {
      const Grid<Sum> result = on_host(suspect.slip);
      if (std::equal(actual.values.begin(), actual.values.end(), result.values.begin(), close))
        fitting.push_back(suspect.advice);
    }
    if (fitting.size() == 1) return fitting.front();
    return explain.cause ? explain.cause(wrong) : "";
  };
  return same_grid(actual, on_host(Slip::none), {explain.source, cause, explain.uses});
}

}  // namespace workbook::check
