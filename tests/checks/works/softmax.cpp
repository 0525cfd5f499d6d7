#include <algorithm>
#include <cmath>

#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  const std::size_t columns = std::min<std::size_t>(side, 4096);
  work.description =
      "softmax of " + std::to_string(side) + " rows of " + std::to_string(columns) + " floats";
  work.inputs = {Input{side * columns}};
  work.output_rows = side;
  work.row_length = columns;
  // The scores are below 1, so exp cannot overflow.
  work.compute_row = [columns](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    double total = 0;
    for (std::size_t x = 0; x < columns; ++x) {
      row[x] = std::exp(double{in[0][y * columns + x]});
      total += row[x];
    }
    for (double& share : row) share /= total;
  };
  // A comparison, a subtraction, an exponential, an addition and a division.
  work.operations = 5 * static_cast<double>(side * columns);
}

}  // namespace workbook::bench
