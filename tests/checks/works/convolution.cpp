#include <algorithm>

#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  constexpr std::size_t kTaps = 25;
  work.description = "5×5 convolution of " + square_of_floats(side);
  work.inputs = {{side * side}, {kTaps}};
  work.output_rows = work.row_length = side;
  work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
    const int n = static_cast<int>(side);
    for (int tap = 0; tap < static_cast<int>(kTaps); ++tap) {
      const int from = static_cast<int>(y) + tap / 5 - 2;
      const int shift = tap % 5 - 2;
      if (from < 0 || from >= n) continue;
      const double weight = in[1][tap];
      const float* line = in[0] + from * side;
      for (int x = std::max(0, -shift); x < std::min(n, n - shift); ++x)
        row[x] += weight * line[x + shift];
    }
  };
  work.operations = 2 * static_cast<double>(kTaps * side * side);
  work.peers = {"opencv"};
}

}  // namespace workbook::bench
