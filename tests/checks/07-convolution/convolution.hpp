/// \file
/// What this chapter's checks share: a plain correlation, and the usual ways to get it wrong.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::convolution {

/// Beyond a byte, a short and a half, so that an answer which limits or narrows its values fails.
inline constexpr float kLarge = 1e6F;

/// What a window finds beyond the image's edge.
enum class Border {
  zeros,
  clamped,
  next_row,  ///< The mistake of testing only the flat index: a row runs on into the next.
};

inline float pixel(const Grid<float>& in, int x, int y, Border border) {
  if (border == Border::clamped) {
    return in(std::clamp(x, 0, in.width() - 1), std::clamp(y, 0, in.height() - 1));
  }
  if (border == Border::next_row) {
    const int index = y * in.width() + x;
    return index >= 0 && index < in.shape.count() ? in.values[index] : 0;
  }
  return in.contains(x, y) ? in(x, y) : 0;
}

/// The grid of `cell(x, y)`.
template <typename Cell>
auto tabulate(Shape shape, const Cell& cell) {
  Grid<decltype(cell(0, 0))> grid(shape);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) grid(x, y) = cell(x, y);
  }
  return grid;
}

/// Lights a picture from one corner, so that a flipped or transposed filter is plain to see.
inline Grid<float> embossing() {
  return {{3, 3}, {-2, -1, 0, -1, 1, 1, 0, 0, 3}};
}

/// The values under a filter of this shape that is centred on `at`.
inline Grid<float> window(const Grid<float>& in, Index at, Shape shape, Border border) {
  return tabulate(shape, [&](int i, int j) {
    return pixel(in, at.x - shape.width / 2 + i, at.y - shape.height / 2 + j, border);
  });
}

inline Sum weighted_sum(const Grid<float>& values, const Grid<float>& filter) {
  Sum sum;
  for (int i = 0; i < filter.shape.count(); ++i) sum += double{filter.values[i]} * values.values[i];
  return sum;
}

/// Same-size cross-correlation. The filter's sides are odd, and need not be equal.
inline Grid<Sum> correlate(const Grid<float>& in, const Grid<float>& filter, Border border) {
  // Checks are not optimised, so the inner loop of the large cases makes no call.
  const int columns = filter.width();
  const int rows = filter.height();
  const Grid<float> padded =
      tabulate({in.width() + columns - 1, in.height() + rows - 1},
               [&](int x, int y) { return pixel(in, x - columns / 2, y - rows / 2, border); });
  const int stride = padded.width();
  const float* weights = filter.values.data();
  return tabulate(in.shape, [&](int x, int y) {
    const float* corner = &padded(x, y);
    Sum sum;
    for (int j = 0; j < rows; ++j) {
      for (int i = 0; i < columns; ++i) {
        const double term = double{weights[j * columns + i]} * corner[j * stride + i];
        sum.value += term;
        sum.magnitude += term < 0 ? -term : term;
      }
    }
    return sum;
  });
}

inline Grid<float> random_filter(int radius) {
  return random_grid({2 * radius + 1, 2 * radius + 1});
}

inline Grid<float> large_values(Shape shape) {
  return random_grid(shape, -kLarge, kLarge);
}

/// Whole numbers, so that a student can redo a first failure by hand.
inline Grid<float> rounded(Grid<float> grid) {
  for (float& cell : grid.values) cell = static_cast<float>(std::lround(cell));
  return grid;
}

/// Turned by half a circle.
inline Grid<float> flipped(Grid<float> filter) {
  std::reverse(filter.values.begin(), filter.values.end());
  return filter;
}

inline Grid<float> transposed(const Grid<float>& filter) {
  return tabulate({filter.height(), filter.width()}, [&](int x, int y) { return filter(y, x); });
}

/// Nothing for a grid that is too large to take in.
inline std::string show(const std::string& label, const Grid<float>& grid) {
  return grid.width() > 9 || grid.height() > 5 ? "" : show_window(label, grid, {}, grid.shape);
}

inline std::string show_terms(const Grid<float>& values, const Grid<float>& filter) {
  const std::string shown = show("its window", values);
  return shown.empty() ? "" : shown + "\n" + show("the filter", filter);
}

/// The pixels and the weights that make output `at` of conv2d, for Explain::uses. The other weights
/// meet zeros.
inline std::vector<Part> window_and_weights(const Grid<float>& in, const Grid<float>& filter,
                                            Index at) {
  const int radius = filter.width() / 2;
  return {{"in", {at.x - radius, at.y - radius}, filter.shape},
          {"filter", {radius - at.x, radius - at.y}, in.shape},
          {"filter", {}, filter.shape, true}};
}

/// What a certain mistake would compute, and what to say to someone who made it.
struct Theory {
  Grid<Sum> result{};
  std::string advice{};
};

/// The advice of the one theory that accounts for every output. Nothing if none does, or if the
/// outputs cannot tell two apart.
template <typename T>
std::string diagnose(const Grid<T>& actual, const std::vector<Theory>& theories) {
  const auto close = [](T found, const Sum& sum) { return sum.accepts(found); };
  std::vector<std::string> fitting;
  for (const Theory& theory : theories) {
    if (std::equal(actual.values.begin(), actual.values.end(), theory.result.values.begin(),
                   theory.result.values.end(), close)) {
      fitting.push_back(theory.advice);
    }
  }
  return fitting.size() == 1 ? fitting.front() : "";
}

/// The mistakes that conv2d and conv2d_tiled have in common.
inline std::vector<Theory> conv2d_theories(const Grid<float>& in, const Grid<float>& filter) {
  const int last = filter.width() - 1;
  const auto with = [&](const auto& weight) {
    return correlate(in, tabulate(filter.shape, weight), Border::zeros);
  };
  const auto off_centre = [&](int x, int y) {
    return weighted_sum(window(in, {x + last / 2, y + last / 2}, filter.shape, Border::zeros),
                        filter);
  };
  return {
      {correlate(in, flipped(filter), Border::zeros),
       "Every output is what you would get with the filter flipped in both directions. Do not flip "
       "it: filter[0] is multiplied by the window's top left value."},
      {with([&](int i, int j) { return filter(last - i, j); }),
       "Every output is what you would get with the filter flipped left to right. Its first column "
       "is multiplied by the window's first column."},
      {with([&](int i, int j) { return filter(i, last - j); }),
       "Every output is what you would get with the filter flipped upside down. Its first row is "
       "multiplied by the window's top row."},
      {correlate(in, transposed(filter), Border::zeros),
       "Every output is what you would get with the filter transposed, with its rows and columns "
       "swapped. Like the image, it is stored row by row."},
      {with([&](int i, int j) { return i < last && j < last ? filter(i, j) : 0.F; }),
       "Every output lacks the filter's last row and column. A side has 2 * radius + 1 weights."},
      {tabulate(in.shape, off_centre),
       "Every output is what you would get with a window that starts at its pixel. The pixel "
       "belongs in the window's centre."},
      {correlate(in, filter, Border::clamped),
       "Every output is what you would get with an image whose edge pixels repeat. Here all that "
       "lies outside is 0."},
      {correlate(in, filter, Border::next_row),
       "Every output is what you would get with windows that continue past the end of one row into "
       "the next. Test the column and the row, each on its own."},
  };
}

/// A case of conv2d or conv2d_tiled.
struct Conv2dCase {
  Shape image{};
  int radius = 0;
  Shape group{};
};

/// For a device: each radius on an image that is larger than the filter, and on one that is not.
inline std::vector<Conv2dCase> every_radius() {
  std::vector<Conv2dCase> all;
  for (int radius = 0; radius <= 7; ++radius) {
    all.push_back({{5, 6}, radius, {4, 4}});
    all.push_back({{37, 23}, radius, {3, 2}});
    all.push_back({{54, 59}, radius, {16, 16}});  // Every second row is not aligned for a float4.
  }
  return all;
}

/// Groups of up to 256 items, on an image of more than one group each way. Then the limits: one
/// work-item with the largest filter, and the highest and the largest image.
inline std::vector<Conv2dCase> large_groups() {
  return {{{71, 29}, 3, {32, 8}},  {{29, 71}, 6, {8, 32}},   {{59, 43}, 5, {19, 13}},
          {{131, 11}, 4, {64, 4}}, {{263, 17}, 7, {256, 1}}, {{17, 263}, 7, {1, 256}},
          {{9, 5}, 7, {1, 1}},     {{2, 640}, 1, {2, 2}},    {{250, 280}, 0, {16, 16}}};
}

}  // namespace workbook::check::convolution
