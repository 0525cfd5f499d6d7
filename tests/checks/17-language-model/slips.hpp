/// \file
/// Naming the cause of a wrong result, by making the usual mistakes on the host.
#pragma once

#include <vector>

#include "check/check.hpp"
#include "check/suspects.hpp"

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

using Suspect = SuspectedSlip<Slip>;

/// A value that may be missed by `error`.
inline Sum give_or_take(double value, double error) {
  return {value, error / Sum::kTolerance};
}

inline Grid<Sum> give_or_take(Shape shape, const std::vector<double>& values, double error) {
  Grid<Sum> grid(shape);
  for (std::size_t i = 0; i < values.size(); ++i) grid.values[i] = give_or_take(values[i], error);
  return grid;
}

}  // namespace workbook::check::language
