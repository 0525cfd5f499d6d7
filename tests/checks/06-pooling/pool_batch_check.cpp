#include "check/check.hpp"
#include "pooling.hpp"

namespace workbook::check {
namespace {

class PoolBatch : public Check {
 protected:
  // The depth of `in` is the number of planes: a multiple of `channels`.
  static Grid<float> pool_on_device(const Grid<float>& in, int channels, Shape group) {
    const cl::Kernel kernel = answer_kernel("pool_batch", "pool_batch",
                                            "global const float* in, global float* out, int width, "
                                            "int height, int channels, int batch");
    const Shape pooled{in.width() / 2, in.height() / 2, in.depth()};
    return launch(kernel, {pooled, group},
                  {input("in", in), output_each("out", pooled), value(in.width()),
                   value(in.height()), value(channels), value(in.depth() / channels)})
        .result("out");
  }

  static testing::AssertionResult pools(const Grid<float>& in, int channels, Shape group) {
    describe("planes of {}, channels {}, batch {}", Shape{in.width(), in.height()}, channels,
             in.depth() / channels);
    const Grid<float> actual = pool_on_device(in, channels, group);
    const Grid<float> expected = pooling::pool_blocks(in, 2);
    const auto window = [&](Index at) {
      return fmt::format("plane {} is channel {} of image {}\n{}", at.z, at.z % channels,
                         at.z / channels, pooling::show_block(in, at, 2));
    };
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      const Index first = wrong.front();
      if (pooling::starts_from(actual(first), in, actual, expected) || first.z == 0) {
        return pooling::cause_in_blocks(in, actual, expected, wrong);
      }
      return fmt::format("Plane 0 is right. Plane {} starts at in[{}], and at out[{}].", first.z,
                         first.z * in.width() * in.height(),
                         first.z * actual.width() * actual.height());
    };
    const auto uses = [](Index at) { return pooling::block_of(at, 2); };
    return same_grid(actual, expected, {window, cause, uses});
  }
};

// A grid's third side is channels × batch, and the number after the grid is `channels`.

TEST_F(PoolBatch, PoolsEveryChannel) {
  using pooling::kHuge;
  EXPECT_TRUE(pools(random_grid({4, 4, 1}), 1, {1, 1, 1}));
  EXPECT_TRUE(pools(random_grid({4, 4, 3}), 3, {1, 1, 1}));
  EXPECT_TRUE(pools(random_grid({6, 4, 2}, -10.F, -1.F), 2, {1, 1, 1}));
  EXPECT_TRUE(pools(pooling::grid_with_ties({4, 8, 5}), 5, {1, 1, 1}));
  EXPECT_TRUE(pools(random_grid({4, 2, 2}, -kHuge, kHuge), 2, {1, 1, 1}));
  EXPECT_TRUE(pools(Grid<float>({2, 2, 2}, -kHuge), 2, {1, 1, 1}));
  for (const Grid<float>& in : grids_with_zeros({4, 4, 3})) EXPECT_TRUE(pools(in, 3, {1, 1, 1}));
}

TEST_F(PoolBatch, PoolsEveryImage) {
  EXPECT_TRUE(pools(random_grid({2, 2, 3}), 1, {1, 1, 1}));
  for (const int channels : {3, 2}) {
    EXPECT_TRUE(pools(random_grid({6, 4, 6}), channels, {1, 1, 1}));
  }
  if (runs_large_cases()) {
    EXPECT_TRUE(pools(random_grid({28, 28, 16 * 19}), 16, {2, 2, 1}));
    for (const int channels : {1, 304})
      EXPECT_TRUE(pools(random_grid({2, 2, 304}), channels, {1, 1, 2}));
  }
}

TEST_F(PoolBatch, DropsAnOddLastRowAndColumnOfEachPlane) {
  for (const Shape shape : cases<Shape>({{2, 3, 3}, {5, 2, 3}, {5, 7, 6}, {9, 5, 6}},
                                        {{101, 67, 15}, {640, 3, 3}, {3, 640, 3}})) {
    EXPECT_TRUE(pools(pooling::grid_with_leftovers(shape, 2), 3, {2, 2, 1}));
  }
}

TEST_F(PoolBatch, WorksWithAnyGroupSize) {
  for (const Shape group :
       cases<Shape>({{1, 1, 4}, {4, 2, 3}, {3, 5, 2}}, {{8, 4, 8}, {256, 1, 1}, {1, 4, 64}})) {
    EXPECT_TRUE(pools(random_grid({10, 6, 10}), 2, group));
  }
}

TEST_F(PoolBatch, OnAPhotograph) {
  Grid<float> in = photograph();
  in.shape.depth = 1;
  EXPECT_TRUE(pools(in, 1, {8, 8, 1}));
}

}  // namespace
}  // namespace workbook::check
