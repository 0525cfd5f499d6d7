#include <algorithm>

#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  work.description = "2×2 max pooling of " + square_of_floats(side);
  work.inputs = {Input{side * side}};
  work.output_rows = work.row_length = side / 2;
  work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const float* corner = in[0] + 2 * y * side + 2 * x;
      row[x] = std::max({corner[0], corner[1], corner[side], corner[side + 1]});
    }
  };
  work.tolerance = 0;
  work.operations = 3 * static_cast<double>(work.output_rows * work.row_length);
}

}  // namespace workbook::bench
