/// \file
/// Matrices of 8-bit weights with scales of type half, and their products on the host.
#pragma once

#include <string>
#include <vector>

#include "check/half.hpp"
#include "slips.hpp"

namespace workbook::check::language {

struct Quantised {
  Grid<cl_char> weights{};
  Grid<cl_half> scales{};

  [[nodiscard]] int rows() const { return weights.height(); }
  [[nodiscard]] int columns() const { return weights.width(); }
  [[nodiscard]] int block() const { return columns() / scales.width(); }
};

inline Grid<cl_half> as_halves(const Grid<float>& grid) {
  Grid<cl_half> halves(grid.shape);
  std::transform(grid.values.begin(), grid.values.end(), halves.values.begin(), to_half);
  return halves;
}

/// No weight stands for more than `largest`.
inline Quantised random_matrix(Shape shape, int block, float largest) {
  return {
      random_grid<cl_char>(shape, -127, 127),
      as_halves(random_grid({shape.width / block, shape.height}, largest / 500, largest / 127))};
}

/// Single digits, and scales that differ from their neighbours, for sums that can be redone by hand.
inline Quantised simple_matrix(Shape shape, int block) {
  const std::vector<float> factors{0.5F, 2, 0.25F, 3, 10};
  Grid<float> scales({shape.width / block, shape.height});
  for (std::size_t i = 0; i < scales.values.size(); ++i)
    scales.values[i] = factors[i % factors.size()];
  Quantised matrix{random_grid<cl_char>(shape, -9, 8), as_halves(scales)};
  std::replace(matrix.weights.values.begin(), matrix.weights.values.end(), cl_char{0}, cl_char{9});
  return matrix;
}

template <typename T>
std::vector<Sum> product(const Quantised& matrix, const std::vector<T>& in, Slip slip) {
  std::vector<Sum> sums(matrix.rows());
  const int block = matrix.block();
  for (int row = 0; row < matrix.rows(); ++row) {
    const cl_char* weights = &matrix.weights(0, row);
    for (int first = 0; first < matrix.columns(); first += block) {
      const cl_half bits = matrix.scales(slip == Slip::first_scale_of_row ? 0 : first / block,
                                         slip == Slip::scales_of_row_0 ? 0 : row);
      const double scale = slip == Slip::no_scales ? 1 : from_half(bits);
      for (int i = first; i < first + block; ++i) {
        const double wrap = slip == Slip::unsigned_weights && weights[i] < 0 ? 256 : 0;
        sums[row] += scale * (weights[i] + wrap) * in[i];
      }
    }
  }
  return sums;
}

inline std::vector<Suspect> suspects_of_a_product() {
  return {{Slip::unsigned_weights,
           "Every output is what you would get if -1 were 255. The weights have a sign: read them "
           "as char, and not as uchar."},
          {Slip::first_scale_of_row,
           "Every output is what you would get if a row's first scale were used for all of it. "
           "Each block has a scale of its own."},
          {Slip::scales_of_row_0,
           "Every output is what you would get with the scales of row 0. Each row has "
           "columns / block scales of its own."},
          {Slip::no_scales, "Every output is what you would get without the scales."}};
}

/// "0.5 · (3·1 + -2·4) + 2 · (…)", or "" for a long row.
inline std::string terms_of(const Quantised& matrix, const std::vector<float>& in, int row) {
  if (matrix.columns() > 6) return "";
  std::string text = "its terms: ";
  for (int i = 0; i < matrix.columns(); ++i) {
    if (i % matrix.block() == 0) {
      text += fmt::format("{}{:g} · (", i > 0 ? ") + " : "",
                          from_half(matrix.scales(i / matrix.block(), row)));
    } else {
      text += " + ";
    }
    text += fmt::format("{:g}·{:g}", static_cast<double>(matrix.weights(i, row)), in[i]);
  }
  return text + ")";
}

}  // namespace workbook::check::language
