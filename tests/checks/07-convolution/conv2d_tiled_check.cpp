#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

class Conv2dTiled : public Check {
 protected:
  static int tile_size(Shape group, int radius) {
    return (group.width + 2 * radius) * (group.height + 2 * radius);
  }

  static Launched run(const Grid<float>& in, const Grid<float>& filter, Shape group) {
    const int radius = filter.width() / 2;
    describe("input {}, radius {}", in.shape, radius);
    const cl::Kernel kernel =
        answer_kernel("conv2d_tiled", "conv2d_tiled",
                      "global const float* in, constant float* filter, global float* out, "
                      "int width, int height, int radius, local float* tile");
    return launch(kernel, {in.shape, group},
                  {input("in", in), input("filter", filter), output_each("out", in.shape),
                   value(in.width()), value(in.height()), value(radius),
                   local(Shape{group.width + 2 * radius, group.height + 2 * radius})});
  }

  // The result if a tile holds 0 wherever it is beyond its group's pixels in this many directions:
  // 1 for all of the halo, and 2 for its corners.
  static Grid<Sum> with_empty_halo(const Grid<float>& in, const Grid<float>& filter, Shape group,
                                   int directions) {
    const int radius = filter.width() / 2;
    const auto beyond = [](int place, int side) { return place < 0 || place >= side ? 1 : 0; };
    return tabulate(in.shape, [&](int x, int y) {
      const Grid<float> weights = tabulate(filter.shape, [&](int i, int j) {
        const int out_in = beyond(x % group.width - radius + i, group.width) +
                           beyond(y % group.height - radius + j, group.height);
        return out_in >= directions ? 0.F : filter(i, j);
      });
      return weighted_sum(window(in, {x, y}, filter.shape, Border::zeros), weights);
    });
  }

  static testing::AssertionResult right_values(const Grid<float>& actual, const Grid<float>& in,
                                               const Grid<float>& filter, Shape group) {
    const auto terms = [&](Index at) {
      return show_terms(window(in, at, filter.shape, Border::zeros), filter);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      std::vector<Theory> theories = conv2d_theories(in, filter);
      theories.push_back(
          {with_empty_halo(in, filter, group, 1),
           "Every output is what you would get with a halo of zeros. Where the halo lies inside "
           "the image, it must hold the pixels of the neighbouring groups."});
      theories.push_back(
          {with_empty_halo(in, filter, group, 2),
           "Every output is what you would get with a halo with zeros in its four corners. A "
           "window reaches diagonally too, so the corners need their pixels."});
      return diagnose(actual, theories);
    };
    const auto uses = [&](Index at) { return window_and_weights(in, filter, at); };
    return same_grid(actual, correlate(in, filter, Border::zeros), {terms, cause, uses});
  }

  static testing::AssertionResult filters_within_budget(const Conv2dCase& next) {
    const Grid<float> in = random_grid(next.image);
    const Grid<float> filter = random_filter(next.radius);
    const Launched ran = run(in, filter, next.group);
    if (auto right = right_values(ran.result("out"), in, filter, next.group); !right) return right;
    return within_read_budget(ran, "in", tile_size(next.group, next.radius));
  }
};

// The only check without the budget, which conv2d's kernel would therefore pass.
TEST_F(Conv2dTiled, GivesTheResultOfConv2d) {
  const Grid<float> counting({3, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  const Shape group{4, 4};
  for (const Shape image : {Shape{4, 4}, Shape{8, 8}}) {
    const Grid<float> in = rounded(random_grid(image));
    EXPECT_TRUE(right_values(run(in, counting, group).result("out"), in, counting, group));
  }
  const Grid<float> in = large_values({4, 4});
  for (const Grid<float>& filter : {large_values({3, 3}), nearly_zero_grid({3, 3})})
    EXPECT_TRUE(right_values(run(in, filter, group).result("out"), in, filter, group));
  const Grid<float> sparse = grids_with_zeros({3, 3}).front();
  for (const Grid<float>& image : grids_with_zeros({8, 8}))
    EXPECT_TRUE(right_values(run(image, sparse, group).result("out"), image, sparse, group));
}

// Each image has a group whose whole tile lies inside it.
TEST_F(Conv2dTiled, SharesReadsInsideTheImage) {
  for (const Conv2dCase& next :
       cases<Conv2dCase>({{{9, 9}, 1, {3, 3}}, {{6, 6}, 2, {2, 2}}}, {{{320, 208}, 2, {16, 16}}})) {
    EXPECT_TRUE(filters_within_budget(next));
  }
}

TEST_F(Conv2dTiled, SharesReadsAtTheEdges) {
  for (const Shape image :
       cases<Shape>({{1, 1}, {3, 3}, {7, 3}, {2, 7}, {9, 1}, {7, 10}}, {{640, 3}, {211, 331}})) {
    EXPECT_TRUE(filters_within_budget({image, 1, {4, 4}}));
  }
}

// The last small case is about the least in which a radius of 7 without a tile is over budget.
TEST_F(Conv2dTiled, TakesEveryRadius) {
  for (const Conv2dCase& next : cases<Conv2dCase>(
           {{{5, 3}, 0, {2, 2}}, {{6, 5}, 3, {2, 2}}, {{2, 1}, 5, {1, 2}}, {{5, 4}, 7, {5, 4}}},
           every_radius())) {
    EXPECT_TRUE(filters_within_budget(next));
  }
}

TEST_F(Conv2dTiled, WorksWithAnyGroupSize) {
  for (const Conv2dCase& next : cases<Conv2dCase>({{{3, 2}, 1, {1, 1}},
                                                   {{11, 5}, 1, {8, 4}},
                                                   {{3, 9}, 1, {1, 7}},
                                                   {{7, 4}, 2, {5, 3}},
                                                   {{9, 7}, 1, {32, 8}}},
                                                  large_groups())) {
    EXPECT_TRUE(filters_within_budget(next));
  }
  // A side of the tile is kInexactDivisor.
  for (const Shape group : cases<Shape>({}, {{39, 2}, {2, 39}}))
    EXPECT_TRUE(filters_within_budget({{group.width + 1, group.height + 1}, 1, group}));
}

TEST_F(Conv2dTiled, OnAPhotograph) {
  const Grid<float> in = photograph();
  const Shape group{16, 16};
  EXPECT_TRUE(right_values(run(in, embossing(), group).result("out"), in, embossing(), group));
}

}  // namespace
}  // namespace workbook::check::convolution
