#include <cmath>

#include "check/check.hpp"

namespace workbook::check {
namespace {

class AveragePool : public Check {
 protected:
  struct Case {
    Shape shape{};
    int window = 0;
    int stride = 0;
    int padding = 0;

    [[nodiscard]] int outputs(int side) const { return (side + 2 * padding - window) / stride + 1; }
    [[nodiscard]] Shape pooled() const { return {outputs(shape.width), outputs(shape.height)}; }
    [[nodiscard]] Index corner(Index at) const {
      return {at.x * stride - padding, at.y * stride - padding};
    }
  };

  // The part of a window that lies inside the input.
  struct Contents {
    Sum sum{};
    int count = 0;
  };

  static Contents contents_of(const Grid<float>& in, const Case& terms, Index at) {
    const Index corner = terms.corner(at);
    Contents contents;
    for (int y = corner.y; y < corner.y + terms.window; ++y) {
      for (int x = corner.x; x < corner.x + terms.window; ++x) {
        if (!in.contains(x, y)) continue;
        contents.sum += in(x, y);
        ++contents.count;
      }
    }
    return contents;
  }

  static Grid<Sum> pool_on_host(const Grid<float>& in, const Case& terms) {
    Grid<Sum> out(terms.pooled());
    for (int y = 0; y < out.height(); ++y) {
      for (int x = 0; x < out.width(); ++x) {
        const Contents contents = contents_of(in, terms, {x, y});
        out(x, y) = contents.sum.times(1.0 / contents.count);
      }
    }
    return out;
  }

  static Grid<float> pool_on_device(const Grid<float>& in, const Case& terms, Shape group) {
    const cl::Kernel kernel = answer_kernel("average_pool", "average_pool",
                                            "global const float* in, global float* out, int width, "
                                            "int height, int window, int stride, int padding");
    return launch(
               kernel, {terms.pooled(), group},
               {input("in", in), output_each("out", terms.pooled()), value(in.width()),
                value(in.height()), value(terms.window), value(terms.stride), value(terms.padding)})
        .result("out");
  }

  static std::string cause_of(const Grid<float>& in, const Case& terms, const Grid<float>& actual,
                              const std::vector<Index>& wrong) {
    const int area = terms.window * terms.window;
    const auto all_are_sums_over = [&](int divisor) {
      return std::all_of(wrong.begin(), wrong.end(), [&](Index at) {
        const Sum guess = contents_of(in, terms, at).sum.times(1.0 / divisor);
        return guess.accepts(actual(at));
      });
    };
    if (all_are_sums_over(area)) {
      return fmt::format(
          "Every wrong output is its window's sum divided by {}. Padding does not "
          "count: divide by the number of values that you added.",
          area);
    }
    if (all_are_sums_over(1)) return "Every wrong output is its window's sum, not its mean.";
    const auto is_padded = [&](Index at) { return contents_of(in, terms, at).count < area; };
    const bool only_at_edges =
        wrong.size() < actual.values.size() && std::all_of(wrong.begin(), wrong.end(), is_padded);
    return only_at_edges ? "Only windows that reach into the padding are wrong. What do you add "
                           "there, and what do you count?"
                         : "";
  }

  static testing::AssertionResult pools(const Case& terms, Shape group) {
    return pools(random_grid(terms.shape), terms, group);
  }

  static testing::AssertionResult pools(const Grid<float>& in, const Case& terms, Shape group) {
    describe("input {}, window {}, stride {}, padding {}", terms.shape, terms.window, terms.stride,
             terms.padding);
    const Grid<float> actual = pool_on_device(in, terms, group);
    const auto window = [&](Index at) {
      const Index corner = terms.corner(at);
      return fmt::format("its window starts at column {}, row {}\n{}", corner.x, corner.y,
                         show_window("its values", in, corner, {terms.window, terms.window}));
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return cause_of(in, terms, actual, wrong);
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"in", terms.corner(at), {terms.window, terms.window}}};
    };
    return same_grid(actual, pool_on_host(in, terms), {window, cause, uses});
  }
};

// A case is the input's shape, then the window, the stride and the padding.

TEST_F(AveragePool, AveragesWindowsOfAnySize) {
  for (const Case& terms : cases<Case>({{{2, 2}, 2, 2, 0},
                                        {{6, 4}, 2, 2, 0},
                                        {{5, 5}, 2, 2, 0},
                                        {{10, 5}, 4, 4, 0},
                                        {{3, 2}, 1, 1, 0},
                                        {{6, 9}, 3, 3, 0},
                                        {{18, 9}, 9, 9, 0}},
                                       {{{640, 200}, 8, 8, 0}, {{4, 640}, 4, 4, 0}})) {
    EXPECT_TRUE(pools(terms, {1, 1}));
  }
}

TEST_F(AveragePool, MovesByTheStride) {
  for (const Case& terms : cases<Case>({{{4, 3}, 2, 1, 0},
                                        {{7, 5}, 3, 2, 0},
                                        {{8, 6}, 3, 2, 0},
                                        {{8, 13}, 2, 3, 0},
                                        {{3, 4}, 2, 5, 0},
                                        {{7, 5}, 1, 3, 0}},
                                       {{{211, 307}, 5, 3, 0}, {{47, 66}, 6, 20, 0}})) {
    EXPECT_TRUE(pools(terms, {2, 2}));
  }
}

TEST_F(AveragePool, LeavesPaddingOutOfTheMean) {
  for (const Case& terms : cases<Case>({{{4, 3}, 3, 1, 1},
                                        {{3, 5}, 2, 2, 1},
                                        {{8, 5}, 3, 2, 2},
                                        {{6, 9}, 5, 3, 1},
                                        {{8, 9}, 4, 7, 2},
                                        {{1, 1}, 3, 1, 1},
                                        {{2, 3}, 7, 2, 3},
                                        {{1, 4}, 9, 4, 8}},
                                       {{{307, 211}, 7, 2, 3}})) {
    EXPECT_TRUE(pools(terms, {2, 2}));
  }
  // A 0 in the input counts, unlike padding.
  for (const Grid<float>& in : grids_with_zeros({4, 3}))
    EXPECT_TRUE(pools(in, {in.shape, 3, 1, 1}, {2, 2}));
}

TEST_F(AveragePool, WorksWithAnyGroupSize) {
  for (const Shape group :
       cases<Shape>({{8, 4}, {1, 7}, {5, 3}}, {{1, 1}, {16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(pools({{22, 17}, 3, 2, 1}, group));
  }
}

TEST_F(AveragePool, OnAPhotograph) {
  const Grid<float> in = photograph();
  EXPECT_TRUE(pools(in, {in.shape, 5, 2, 2}, {8, 8}));
}

}  // namespace
}  // namespace workbook::check
