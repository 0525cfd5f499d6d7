#include "stencil.hpp"

#include "bench/kernels/work.hpp"

namespace workbook::bench {

void workbook_work(std::size_t side, Work& work) {
  const std::size_t edge = stencil::edge_for(side);
  const std::size_t depth = stencil::kDepth;
  const std::size_t area = edge * edge;
  work.description = "7-point stencil of " + std::to_string(edge) + " × " + std::to_string(edge) +
                     " × " + std::to_string(depth) + " floats";
  work.inputs = {Input{area * depth}};
  work.output_rows = edge * depth;
  work.row_length = edge;
  work.compute_row = [=](const HostInputs& in, std::size_t number, std::vector<double>& row) {
    const float* own = in[0] + number * edge;
    std::copy_n(own, edge, row.begin());
    const std::size_t y = number % edge;
    const std::size_t z = number / edge;
    if (y == 0 || y == edge - 1 || z == 0 || z == depth - 1) return;
    for (std::size_t x = 1; x < edge - 1; ++x) {
      const float* at = own + x;
      const double neighbours =
          double{at[-1]} + at[1] + *(at - edge) + at[edge] + *(at - area) + at[area];
      row[x] = stencil::kCentre * row[x] + stencil::kSide * neighbours;
    }
  };
  work.operations = 8 * static_cast<double>((edge - 2) * (edge - 2) * (depth - 2));
}

}  // namespace workbook::bench
