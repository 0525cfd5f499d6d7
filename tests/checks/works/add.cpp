#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  work.description = "addition of " + square_of_floats(side);
  work.inputs = {{side * side}, {side * side}};
  work.output_rows = work.row_length = side;
  work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    for (std::size_t x = 0; x < side; ++x)
      row[x] = double{in[0][y * side + x]} + in[1][y * side + x];
  };
  work.operations = static_cast<double>(side * side);
  work.peers = {"opencv"};
}

}  // namespace workbook::bench
