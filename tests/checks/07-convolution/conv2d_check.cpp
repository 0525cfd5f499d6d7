#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

class Conv2d : public Check {
 protected:
  static testing::AssertionResult filters(const Grid<float>& in, const Grid<float>& filter,
                                          Shape group) {
    const int radius = filter.width() / 2;
    describe("input {}, radius {}", in.shape, radius);
    const cl::Kernel kernel = answer_kernel("conv2d", "conv2d",
                                            "global const float* in, constant float* filter, "
                                            "global float* out, int width, int height, int radius");
    const Grid<float> actual =
        launch(kernel, {in.shape, group},
               {input("in", in), input("filter", filter), output_each("out", in.shape),
                value(in.width()), value(in.height()), value(radius)})
            .result("out");
    const auto terms = [&](Index at) {
      return show_terms(window(in, at, filter.shape, Border::zeros), filter);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return diagnose(actual, conv2d_theories(in, filter));
    };
    const auto uses = [&](Index at) { return window_and_weights(in, filter, at); };
    return same_grid(actual, correlate(in, filter, Border::zeros), {terms, cause, uses});
  }

  static testing::AssertionResult filters(const Conv2dCase& next) {
    const Grid<float> in = random_grid(next.image);
    return filters(in, random_filter(next.radius), next.group);
  }
};

TEST_F(Conv2d, FiltersASquareImage) {
  const Grid<float> symmetric({3, 3}, {1, 2, 1, 2, -3, 2, 1, 2, 1});
  EXPECT_TRUE(filters(rounded(random_grid({4, 4})), symmetric, {2, 2}));
  EXPECT_TRUE(filters(random_grid({8, 8}), symmetric, {4, 4}));
}

TEST_F(Conv2d, KeepsTheFilterTheRightWayRound) {
  const Grid<float> counting({3, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  EXPECT_TRUE(filters(rounded(random_grid({4, 4})), counting, {2, 2}));
  EXPECT_TRUE(filters({{6, 6}, 2, {2, 2}}));
  const Grid<float> large = large_values({4, 4});
  EXPECT_TRUE(filters(large, large_values({3, 3}), {2, 2}));
  EXPECT_TRUE(filters(large, nearly_zero_grid({3, 3}), {2, 2}));
  for (const Grid<float>& in : grids_with_zeros({4, 4}))
    EXPECT_TRUE(filters(in, grids_with_zeros({3, 3}).front(), {2, 2}));
}

TEST_F(Conv2d, FiltersAnImageOfAnyShape) {
  for (const Shape image :
       cases<Shape>({{1, 1}, {5, 3}, {2, 7}, {9, 1}, {1, 6}, {13, 6}}, {{640, 3}, {211, 331}})) {
    EXPECT_TRUE(filters({image, 1, {4, 4}}));
  }
}

TEST_F(Conv2d, TakesEveryRadius) {
  for (const Conv2dCase& next : cases<Conv2dCase>({{{5, 3}, 0, {2, 2}},
                                                   {{1, 1}, 2, {2, 2}},
                                                   {{8, 7}, 3, {2, 2}},
                                                   {{2, 3}, 4, {2, 2}},
                                                   {{3, 2}, 5, {2, 2}},
                                                   {{1, 8}, 6, {2, 2}},
                                                   {{9, 2}, 7, {2, 2}}},
                                                  every_radius())) {
    EXPECT_TRUE(filters(next));
  }
}

TEST_F(Conv2d, WorksWithAnyGroupSize) {
  for (const Conv2dCase& next : cases<Conv2dCase>(
           {{{4, 3}, 1, {1, 1}}, {{11, 9}, 1, {8, 4}}, {{3, 9}, 1, {1, 7}}, {{7, 5}, 2, {5, 3}}},
           large_groups())) {
    EXPECT_TRUE(filters(next));
  }
}

TEST_F(Conv2d, OnAPhotograph) {
  EXPECT_TRUE(filters(photograph(), embossing(), {8, 8}));
}

}  // namespace
}  // namespace workbook::check::convolution
