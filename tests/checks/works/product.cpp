#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  work.description = "matrix product of " + square_of_floats(side);
  work.inputs = {{side * side}, {side * side}};
  work.output_rows = work.row_length = side;
  work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    for (std::size_t i = 0; i < side; ++i) {
      const double factor = in[0][y * side + i];
      for (std::size_t x = 0; x < side; ++x) row[x] += factor * in[1][i * side + x];
    }
  };
  work.operations = 2 * static_cast<double>(side * side) * static_cast<double>(side);
  work.side_divisor = 4;
  work.peers = {"clblast", "openblas"};
}

}  // namespace workbook::bench
