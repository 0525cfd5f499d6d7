#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

class Sobel : public Check {
 protected:
  static Grid<float> window_of(const Grid<float>& in, Index output_at) {
    return window(in, {output_at.x + 1, output_at.y + 1}, {3, 3}, Border::zeros);
  }

  // The filter for gx, with middle weights of ±`middle`. That for gy is its transpose.
  static Grid<float> across(float middle = 2) {
    return {{3, 3}, {-1, 0, 1, -middle, 0, middle, -1, 0, 1}};
  }

  static std::pair<Sum, Sum> gradient(const Grid<float>& values) {
    return {weighted_sum(values, across()), weighted_sum(values, transposed(across()))};
  }

  template <typename Combine>
  static Grid<Sum> edges_on_host(const Grid<float>& in, const Combine& combine, float middle = 2) {
    const Grid<Sum> all_gx = correlate(in, across(middle), Border::zeros);
    const Grid<Sum> all_gy = correlate(in, transposed(across(middle)), Border::zeros);
    return tabulate({in.width() - 2, in.height() - 2}, [&](int x, int y) {
      const Sum gx = all_gx(x + 1, y + 1);
      const Sum gy = all_gy(x + 1, y + 1);
      const double result = combine(gx.value, gy.value);
      return Sum{result, gx.magnitude + gy.magnitude + std::abs(result)};
    });
  }

  static double length(double gx, double gy) { return std::hypot(gx, gy); }

  static std::vector<Theory> theories(const Grid<float>& in) {
    return {{edges_on_host(in, [](double gx, double gy) { return gx * gx + gy * gy; }),
             "Every output is gx² + gy². The gradient's length is the square root of that."},
            {edges_on_host(in, [](double gx, double gy) { return std::abs(gx) + std::abs(gy); }),
             "Every output is |gx| + |gy|, which is too long for a diagonal edge. Take the square "
             "root of gx² + gy²."},
            {edges_on_host(in, length, 1),
             "Every output is what you would get with filters with 1 and -1 where Sobel's have 2 "
             "and -2."}};
  }

  static testing::AssertionResult finds_edges(const Grid<float>& in, Shape group) {
    describe("input {}", in.shape);
    const cl::Kernel kernel = answer_kernel(
        "sobel", "sobel", "global const float* in, global float* out, int width, int height");
    const Grid<Sum> expected = edges_on_host(in, length);
    const Grid<float> actual = launch(kernel, {expected.shape, group},
                                      {input("in", in), output_each("out", expected.shape),
                                       value(in.width()), value(in.height())})
                                   .result("out");
    const auto terms = [&](Index at) {
      const auto [gx, gy] = gradient(window_of(in, at));
      return fmt::format("{}\nso gx is {:g}, and gy is {:g}", show("its window", window_of(in, at)),
                         gx.value, gy.value);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return diagnose(actual, theories(in));
    };
    // The window's centre has the weight 0 in both filters.
    const auto uses = [](Index at) {
      return std::vector<Part>{{"in", at, {3, 1}},
                               {"in", {at.x, at.y + 2}, {3, 1}},
                               {"in", at, {1, 3}},
                               {"in", {at.x + 2, at.y}, {1, 3}},
                               {"in", at, {3, 3}, true}};
    };
    return same_grid(actual, expected, {terms, cause, uses});
  }
};

TEST_F(Sobel, MeasuresTheGradient) {
  EXPECT_TRUE(finds_edges(rounded(random_grid({4, 4})), {1, 1}));
  EXPECT_TRUE(finds_edges(random_grid({10, 10}), {4, 4}));
  EXPECT_TRUE(finds_edges(Grid<float>({4, 4}, 5), {2, 2}));
  EXPECT_TRUE(finds_edges(large_values({6, 6}), {2, 2}));
  EXPECT_TRUE(finds_edges(random_grid({6, 6}, -1e-6F, 1e-6F), {2, 2}));
  for (const Grid<float>& in : grids_with_zeros({6, 6})) EXPECT_TRUE(finds_edges(in, {2, 2}));
}

TEST_F(Sobel, TellsWidthFromHeight) {
  for (const Shape shape : cases<Shape>({{6, 3}, {3, 7}, {12, 8}}, {{400, 180}, {4, 400}})) {
    EXPECT_TRUE(finds_edges(random_grid(shape), {1, 1}));
  }
}

TEST_F(Sobel, StaysInTheValidRegion) {
  for (const Shape shape : cases<Shape>({{3, 3}, {5, 4}, {7, 9}, {13, 6}}, {{211, 307}})) {
    EXPECT_TRUE(finds_edges(random_grid(shape), {4, 4}));
  }
}

TEST_F(Sobel, WorksWithAnyGroupSize) {
  for (const Shape group : cases<Shape>({{8, 4}, {1, 7}, {5, 3}}, {{16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(finds_edges(random_grid({13, 11}), group));
  }
}

TEST_F(Sobel, OnAPhotograph) {
  EXPECT_TRUE(finds_edges(photograph(), {8, 8}));
}

}  // namespace
}  // namespace workbook::check::convolution
