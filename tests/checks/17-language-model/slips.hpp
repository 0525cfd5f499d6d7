/// \file
/// Naming the cause of a wrong result, by making the usual mistakes on the host.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::language {

/// A mistake that a computation on the host makes on purpose. Each ignores those of the others.
enum class Slip {
  none,
  no_mean,
  no_epsilon,
  epsilon_outside,
  no_gain,
  no_update,
  unsigned_weights,
  first_scale_of_row,
  scales_of_row_0,
  no_scales,
  no_root,
  not_causal,
  hides_own_key,
  first_head,
  not_divided,
  no_position,
  no_relu,
  no_residual,
  same_gain,
};

struct Suspect {
  Slip slip = Slip::none;
  const char* advice = "";
};

/// A value that may be missed by `error`.
inline Sum give_or_take(double value, double error) {
  return {value, error * 1e5};
}

inline Grid<Sum> give_or_take(Shape shape, const std::vector<double>& values, double error) {
  Grid<Sum> grid(shape);
  for (std::size_t i = 0; i < values.size(); ++i) grid.values[i] = give_or_take(values[i], error);
  return grid;
}

/// Small whole numbers, so that a student can redo a failure by hand.
inline Grid<float> whole_numbers(Shape shape, int limit) {
  const std::vector<int> values = random_vector<int>(shape.count(), -limit, limit);
  return {shape, {values.begin(), values.end()}};
}

/// same_grid(), which names a suspect if it alone accounts for every output, and otherwise asks
/// `explain` for a cause.
inline testing::AssertionResult matches(const Grid<float>& actual,
                                        const std::function<Grid<Sum>(Slip)>& on_host,
                                        const std::vector<Suspect>& suspects,
                                        const Explain& explain = {}) {
  const auto close = [](float found, const Sum& sum) {
    if (!std::isfinite(sum.value))
      return std::isnan(sum.value) ? std::isnan(found) : found == sum.value;
    return std::abs(found - sum.value) <= 1e-5 * sum.magnitude;
  };
  const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
    std::vector<const char*> fitting;
    for (const Suspect& suspect : suspects) {
      const Grid<Sum> result = on_host(suspect.slip);
      if (std::equal(actual.values.begin(), actual.values.end(), result.values.begin(), close))
        fitting.push_back(suspect.advice);
    }
    if (fitting.size() == 1) return fitting.front();
    return explain.cause ? explain.cause(wrong) : "";
  };
  return same_grid(actual, on_host(Slip::none), {explain.source, cause, explain.uses});
}

}  // namespace workbook::check::language
