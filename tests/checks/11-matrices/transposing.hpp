/// \file
/// What the checks of transpose and transpose_tiled share.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "dimensions.hpp"

namespace workbook::check::matrices {

/// 1, 2, 3, …, so that each output shows where it came from.
inline Grid<float> numbered(Shape shape) {
  Grid<float> grid(shape);
  std::iota(grid.values.begin(), grid.values.end(), 1.F);
  return grid;
}

/// Runs the answer `id`, whose kernel has the same name.
inline Launched run_transpose(const std::string& id, const Grid<float>& in, Shape group) {
  describe("input {}", in.shape);
  const cl::Kernel kernel =
      answer_kernel(id, id, "global const float* in, global float* out, int width, int height");
  return launch(kernel, {in.shape, group},
                {input("in", in), output_each("out", {in.height(), in.width()}), value(in.width()),
                 value(in.height())});
}

/// Whether each output has the value at `source(x, y)` of the input.
template <typename Source>
bool comes_from(const Grid<float>& out, const Grid<float>& in, const Source& source) {
  for (int y = 0; y < out.height(); ++y) {
    for (int x = 0; x < out.width(); ++x) {
      const Index from = source(x, y);
      if (!in.contains(from.x, from.y) || in(from) != out(x, y)) return false;
    }
  }
  return true;
}

inline std::string cause_of_disorder(const Grid<float>& out, const Grid<float>& in, Shape group) {
  const int side = group.width;
  if (group.height == side && comes_from(out, in, [&](int x, int y) {
        return Index{y / side * side + x % side, x / side * side + y % side};
      })) {
    return "Each group's block is in its place, but has not been transposed inside: its rows are "
           "still rows.";
  }
  if (out.values == in.values) {
    return "out is a plain copy of in. In one of your two indexes, x must pick the row.";
  }
  return "";
}

inline testing::AssertionResult right_transpose(const Launched& ran, const Grid<float>& in,
                                                Shape group) {
  const Grid<float> out = ran.result("out");
  Grid<float> expected(out.shape);
  for (int y = 0; y < in.height(); ++y) {
    for (int x = 0; x < in.width(); ++x) expected(y, x) = in(x, y);
  }
  const auto source = [&](Index at) {
    std::string text = fmt::format("it should come from in[{}][{}]", at.x, at.y);
    if (std::count(in.values.begin(), in.values.end(), out(at)) != 1) {
      const auto right = [&](int x, int y) { return out(y, x) == in(x, y); };
      return text + sign_of_swapped_dimensions(in.shape, group, right);
    }
    const auto index = std::find(in.values.begin(), in.values.end(), out(at)) - in.values.begin();
    return fmt::format("{}, and has the value of in[{}][{}]", text, index / in.width(),
                       index % in.width());
  };
  const auto cause = [&](const std::vector<Index>& /*wrong*/) {
    return cause_of_disorder(out, in, group);
  };
  const auto uses = [](Index at) { return std::vector<Part>{{"in", {at.y, at.x}}}; };
  return same_grid(out, expected, {source, cause, uses});
}

}  // namespace workbook::check::matrices
