#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  work.description = "transpose of " + square_of_floats(side);
  work.inputs = {Input{side * side}};
  work.output_rows = work.row_length = side;
  work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    for (std::size_t x = 0; x < side; ++x) row[x] = in[0][x * side + y];
  };
  work.tolerance = 0;
  // It computes nothing, so a move counts as an operation.
  work.operations = static_cast<double>(side * side);
  work.peers = {"clblast", "opencv"};
}

}  // namespace workbook::bench
