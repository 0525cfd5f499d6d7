/// \file
/// A kind of work that exercises are timed at: its data and its right result.
///
/// tests/checks/works/NAME.cpp defines workbook_work(), and is loaded as a module.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "os/export.hpp"

namespace workbook::bench {

struct Input {
  std::size_t count = 0;  ///< Of floats, or of other values of four bytes.
  /// Writes the values. Without it, they are random floats from 0 up to 1.
  std::function<void(void* values)> fill{};
};

using HostInputs = std::vector<const float*>;

struct Work {
  std::string description{};  ///< "sum of 4096 × 4096 floats"
  std::vector<Input> inputs{};
  std::size_t output_rows = 0;
  std::size_t row_length = 0;
  /// Computes row `y` of the right output in `row`, which starts as zeros. Threads share the rows.
  std::function<void(const HostInputs& in, std::size_t y, std::vector<double>& row)> compute_row{};
  float tolerance = 1e-4F;  ///< Relative to each right value.
  double operations = 0;
  int side_divisor = 1;  ///< For work that is slow: without --size, the side is so much smaller.
  std::vector<std::string> peers{};  ///< The files in works/peers that do this work too.
};

/// "4096 × 4096 floats".
inline std::string square_of_floats(std::size_t side) {
  return std::to_string(side) + " × " + std::to_string(side) + " floats";
}

/// Describes the work at the size `side`. It must be quick: long work belongs in `fill`.
WORKBOOK_EXPORT void workbook_work(std::size_t side, Work& work);

}  // namespace workbook::bench
