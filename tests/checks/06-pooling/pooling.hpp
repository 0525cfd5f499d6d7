/// \file
/// What the checks of the pooling exercises share: telling inputs, and maxima on the host.
#pragma once

#include <limits>
#include <utility>

#include "check/check.hpp"

namespace workbook::check::pooling {

inline constexpr float kHuge = std::numeric_limits<float>::max();

/// Whole numbers from -2 to 1, so that many windows hold their maximum more than once.
inline Grid<float> grid_with_ties(Shape shape) {
  Grid<float> grid(shape);
  for (float& cell : grid.values) cell = static_cast<float>(random_int(-2, 1));
  return grid;
}

/// Evenly spaced values between -75 and 75, shuffled, so that no two are equal.
inline Grid<float> grid_without_ties(Shape shape) {
  Grid<float> grid(shape);
  const int count = shape.count();
  const int middle = count / 2;
  double step = 1;
  while (count * step > 150) step /= 10;
  for (int i = 0; i < count; ++i) {
    grid.values[i] = static_cast<float>((i - middle) * step);
    std::swap(grid.values[i], grid.values[random_int(0, i)]);
  }
  return grid;
}

/// Sixteen 2×2 blocks: one for each set of places that can hold the maximum, 5.
inline Grid<float> every_tie() {
  Grid<float> grid = random_grid({8, 8}, -4.F, 4.F);
  for (int block = 0; block < 16; ++block) {
    for (int place = 0; place < 4; ++place) {
      if (((block >> place) & 1) != 0)
        grid(block % 4 * 2 + place % 2, block / 4 * 2 + place / 2) = 5;
    }
  }
  return grid;
}

/// What stands in the columns and rows that fill no block. It wins wherever it is let in.
inline constexpr float kDropped = 99;

inline Grid<float> grid_with_leftovers(Shape shape, int window) {
  Grid<float> grid = grid_without_ties(shape);
  for (int z = 0; z < grid.depth(); ++z) {
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) {
        if (x / window == grid.width() / window || y / window == grid.height() / window) {
          grid(x, y, z) = kDropped;
        }
      }
    }
  }
  return grid;
}

/// The place of the largest value in the block that makes output `at`. Of equals, the first.
inline Index winner_of_block(const Grid<float>& in, Index at, int window) {
  const Index corner{at.x * window, at.y * window, at.z};
  Index winner = corner;
  for (int y = corner.y; y < corner.y + window; ++y) {
    for (int x = corner.x; x < corner.x + window; ++x) {
      if (in(x, y, at.z) > in(winner)) winner = {x, y, at.z};
    }
  }
  return winner;
}

/// The largest value of each window × window block of each plane.
inline Grid<float> pool_blocks(const Grid<float>& in, int window) {
  Grid<float> out({in.width() / window, in.height() / window, in.shape.depth});
  for (int z = 0; z < out.depth(); ++z) {
    for (int y = 0; y < out.height(); ++y) {
      for (int x = 0; x < out.width(); ++x) {
        out(x, y, z) = in(winner_of_block(in, {x, y, z}, window));
      }
    }
  }
  return out;
}

inline std::string show_block(const Grid<float>& in, Index at, int window) {
  return show_window("its window", in, {at.x * window, at.y * window, at.z}, {window, window});
}

/// The block that makes output `at`, for Explain::uses.
inline std::vector<Part> block_of(Index at, int window) {
  return {{"in", {at.x * window, at.y * window, at.z}, {window, window}}};
}

/// Whether every output is what a maximum that starts from `start` would give. A start that could
/// as well be a value from another window is no evidence.
inline bool starts_from(float start, const Grid<float>& in, const Grid<float>& actual,
                        const Grid<float>& expected) {
  const bool from_input = std::find(in.values.begin(), in.values.end(), start) != in.values.end();
  if (start > std::numeric_limits<float>::min() || (start < 0 && from_input)) return false;
  return std::equal(actual.values.begin(), actual.values.end(), expected.values.begin(),
                    [&](float got, float wanted) { return got == std::max(wanted, start); });
}

/// What the wrong maxima of blocks point to, or "".
inline std::string cause_in_blocks(const Grid<float>& in, const Grid<float>& actual,
                                   const Grid<float>& expected, const std::vector<Index>& wrong) {
  const float first = actual(wrong.front());
  if (starts_from(first, in, actual, expected)) {
    return "Every wrong output has an all-negative window. What does your maximum start from?";
  }
  if (first == kDropped && in.values.back() == kDropped) {
    return "That value appears only in columns or rows that are dropped. They belong to no window, "
           "but they are still stored in `in`.";
  }
  return "";
}

}  // namespace workbook::check::pooling
