/// \file
/// Tells from the outputs whether a kernel has swapped the launch's two dimensions.
#pragma once

#include "check/check.hpp"

namespace workbook::check::matrices {

/// A line to add to a wrong output's source, or "". The launch covers `matrix`, and `right(x, y)`
/// says whether the output for its column x and row y is right.
template <typename Right>
const char* sign_of_swapped_dimensions(Shape matrix, Shape group, const Right& right) {
  const auto whole_groups = [](int items, int side) { return (items + side - 1) / side * side; };
  const int rows = whole_groups(matrix.width, group.width);
  const int columns = whole_groups(matrix.height, group.height);
  for (int y = 0; y < matrix.height; ++y) {
    for (int x = 0; x < matrix.width; ++x) {
      if (right(x, y) != (y < rows && x < columns)) return "";
    }
  }
  return "\nIt looks as if dimension 0 picks the row. It should pick the column.";
}

}  // namespace workbook::check::matrices
