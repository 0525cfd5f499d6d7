#include "check/check.hpp"
#include "transposing.hpp"

namespace workbook::check::matrices {
namespace {

class Transpose : public Check {
 protected:
  static testing::AssertionResult transposes(const Grid<float>& in, Shape group) {
    return right_transpose(run_transpose("transpose", in, group), in, group);
  }
};

TEST_F(Transpose, TurnsRowsIntoColumns) {
  EXPECT_TRUE(transposes(numbered({3, 3}), {3, 1}));
  EXPECT_TRUE(transposes(random_grid({4, 4}, -1e6F, 1e6F), {2, 2}));
  for (const Grid<float>& in : grids_with_zeros({4, 4})) EXPECT_TRUE(transposes(in, {2, 2}));
}

TEST_F(Transpose, SwapsWidthAndHeight) {
  EXPECT_TRUE(transposes(numbered({3, 2}), {3, 1}));
  EXPECT_TRUE(transposes(numbered({2, 6}), {2, 2}));
  // Two whole warps, for `workbook show`.
  EXPECT_TRUE(transposes(numbered({8, 8}), {8, 4}));
}

TEST_F(Transpose, LeavesSpareWorkItemsIdle) {
  for (const Shape shape : cases<Shape>({{1, 1}, {5, 3}, {1, 7}, {9, 1}},
                                        {{331, 211}, {3, 1031}, {1031, 3}, {250, 280}})) {
    EXPECT_TRUE(transposes(random_grid(shape), {4, 4}));
  }
}

TEST_F(Transpose, WorksWithAnyGroupSize) {
  for (const Shape group :
       cases<Shape>({{32, 1}, {3, 7}}, {{1, 1}, {16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(transposes(random_grid({32, 8}), group));
  }
}

}  // namespace
}  // namespace workbook::check::matrices
