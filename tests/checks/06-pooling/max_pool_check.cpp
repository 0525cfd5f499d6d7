#include "check/check.hpp"
#include "pooling.hpp"

namespace workbook::check {
namespace {

class MaxPool : public Check {
 protected:
  static Grid<float> pool_on_device(const Grid<float>& in, Shape group) {
    const cl::Kernel kernel = answer_kernel(
        "max_pool", "max_pool", "global const float* in, global float* out, int width, int height");
    const Shape pooled{in.width() / 2, in.height() / 2};
    return launch(
               kernel, {pooled, group},
               {input("in", in), output_each("out", pooled), value(in.width()), value(in.height())})
        .result("out");
  }

  static testing::AssertionResult pools(const Grid<float>& in, Shape group) {
    describe("input {}", in.shape);
    const Grid<float> actual = pool_on_device(in, group);
    const Grid<float> expected = pooling::pool_blocks(in, 2);
    const auto window = [&](Index at) { return pooling::show_block(in, at, 2); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return pooling::cause_in_blocks(in, actual, expected, wrong);
    };
    const auto uses = [](Index at) { return pooling::block_of(at, 2); };
    return same_grid(actual, expected, {window, cause, uses});
  }
};

TEST_F(MaxPool, PoolsASquareImage) {
  EXPECT_TRUE(pools(random_grid({2, 2}), {1, 1}));
  EXPECT_TRUE(pools(random_grid({8, 8}), {2, 2}));
  EXPECT_TRUE(pools(pooling::every_tie(), {2, 2}));
}

TEST_F(MaxPool, KeepsNegativeAndHugeValues) {
  using pooling::kHuge;
  EXPECT_TRUE(pools(random_grid({4, 4}, -10.F, -1.F), {2, 2}));
  EXPECT_TRUE(pools(random_grid({4, 4}, -kHuge, kHuge), {2, 2}));
  EXPECT_TRUE(pools(Grid<float>({4, 4}, -kHuge), {2, 2}));
  EXPECT_TRUE(pools(random_grid({4, 4}, -1e-20F, 1e-20F), {2, 2}));
  for (const Grid<float>& in : grids_with_zeros({8, 8})) EXPECT_TRUE(pools(in, {2, 2}));
}

TEST_F(MaxPool, TellsWidthFromHeight) {
  for (const Shape shape : cases<Shape>({{4, 2}, {2, 6}, {12, 8}}, {{640, 200}, {4, 640}})) {
    EXPECT_TRUE(pools(random_grid(shape), {1, 1}));
  }
}

TEST_F(MaxPool, DropsAnOddLastRowAndColumn) {
  for (const Shape shape :
       cases<Shape>({{5, 2}, {2, 3}, {3, 3}, {5, 7}, {13, 6}}, {{37, 21}, {211, 307}})) {
    EXPECT_TRUE(pools(pooling::grid_with_leftovers(shape, 2), {4, 4}));
  }
}

TEST_F(MaxPool, WorksWithAnyGroupSize) {
  for (const Shape group : cases<Shape>({{8, 4}, {1, 7}, {5, 3}}, {{16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(pools(random_grid({22, 18}), group));
  }
}

TEST_F(MaxPool, OnAPhotograph) {
  EXPECT_TRUE(pools(photograph(), {8, 8}));
}

}  // namespace
}  // namespace workbook::check
