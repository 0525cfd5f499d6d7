#include <numeric>

#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  work.description = "sum of " + square_of_floats(side);
  work.inputs = {Input{side * side}};
  work.output_rows = work.row_length = 1;
  work.compute_row = [side](const HostInputs& in, std::size_t /*y*/, std::vector<double>& row) {
    row[0] = std::accumulate(in[0], in[0] + side * side, 0.0);
  };
  work.operations = static_cast<double>(side * side);
  work.peers = {"clblast", "opencv"};
}

}  // namespace workbook::bench
