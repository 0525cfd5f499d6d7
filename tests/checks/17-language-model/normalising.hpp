/// \file
/// The RMS norm on the host.
#pragma once

#include <cmath>
#include <vector>

#include "slips.hpp"

namespace workbook::check::language {

inline std::vector<double> normalised(std::vector<double> row, const std::vector<float>& gain,
                                      Slip slip) {
  constexpr double kEpsilon = 1e-5;
  double mean = 0;
  for (const double value : row) mean += value * value;
  if (slip != Slip::no_mean) mean /= static_cast<double>(row.size());
  const double root = slip == Slip::no_epsilon        ? std::sqrt(mean)
                      : slip == Slip::epsilon_outside ? std::sqrt(mean) + kEpsilon
                                                      : std::sqrt(mean + kEpsilon);
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] *= (slip == Slip::no_gain ? 1 : gain[i]) / root;
  return row;
}

inline std::vector<Suspect> suspects_of_a_norm() {
  return {{Slip::no_mean,
           "Every output is what you would get from the sum of the squares. Divide that by the "
           "length of the row, to get their mean."},
          {Slip::no_epsilon,
           "Every output is what you would get without EPSILON. It matters when a row's values are "
           "tiny, and it keeps a row of zeros from a division by 0."},
          {Slip::epsilon_outside,
           "Every output is what you would get with EPSILON added to the root. Add it to the mean, "
           "before you take the root."},
          {Slip::no_gain, "Every output lacks the gain of its column."}};
}

}  // namespace workbook::check::language
