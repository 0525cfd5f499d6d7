#include <cmath>

#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  constexpr std::size_t kHeads = 32;
  constexpr std::size_t kSize = 64;
  const std::size_t rows = kHeads * side;
  work.description = "causal attention of 32 heads × " + std::to_string(side) + " × 64 floats";
  work.inputs = {{rows * kSize}, {rows * kSize}, {rows * kSize}};
  work.output_rows = rows;
  work.row_length = kSize;
  // The scores are below 8, so exp cannot overflow.
  work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    const float* query = in[0] + y * kSize;
    double total = 0;
    for (std::size_t key = y - y % side; key <= y; ++key) {
      double score = 0;
      for (std::size_t i = 0; i < kSize; ++i) score += double{query[i]} * in[1][key * kSize + i];
      const double term = std::exp(score / 8);
      total += term;
      for (std::size_t i = 0; i < kSize; ++i) row[i] += term * in[2][key * kSize + i];
    }
    for (double& sum : row) sum /= total;
  };
  // A query sees (side + 1) / 2 keys on average, and each takes two multiply-adds for each column.
  work.operations = 2 * static_cast<double>(rows * kSize) * static_cast<double>(side + 1);
  work.side_divisor = 8;
}

}  // namespace workbook::bench
