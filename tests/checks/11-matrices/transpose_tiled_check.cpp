#include "check/check.hpp"
#include "check/traffic.hpp"
#include "transposing.hpp"

namespace workbook::check::matrices {
namespace {

class TransposeTiled : public Check {
 protected:
  static constexpr int kSide = 16;
  static constexpr Shape kGroup{kSide, kSide};

  static testing::AssertionResult transposes(const Grid<float>& in) {
    return right_transpose(run_transpose("transpose_tiled", in, kGroup), in, kGroup);
  }

  // The banks are judged only along with the rest, or a kernel without a tile would score there.
  static testing::AssertionResult transposes_by_rows(Shape shape, double bank_slack = 0,
                                                     std::string_view bank_advice = {}) {
    const Grid<float> in = random_grid(shape);
    const Launched ran = run_transpose("transpose_tiled", in, kGroup);
    if (auto right = right_transpose(ran, in, kGroup); !right) return right;
    const Counted counted(ran);
    const bool rows_start_sectors = shape.width % 8 == 0 && shape.height % 8 == 0;
    auto result = coalesced(counted, rows_start_sectors ? 1 : 2,
                            "local_x must run along a row both when you read in and when you write "
                            "out. Transpose the block inside the tile instead.");
    if (result) result = within_group_budget(counted, kGroup.count());
    if (!result || bank_slack == 0) return result;
    return free_of_bank_conflicts(counted, bank_slack, bank_advice);
  }
};

TEST_F(TransposeTiled, TransposesWholeTiles) {
  for (const Shape shape : cases<Shape>({{16, 16}, {32, 16}}, {{16, 48}, {320, 208}})) {
    EXPECT_TRUE(transposes(numbered(shape)));
  }
}

TEST_F(TransposeTiled, TransposesPartsOfTiles) {
  for (const Shape shape :
       cases<Shape>({{5, 3}, {17, 19}},
                    {{1, 1}, {1, 40}, {40, 1}, {331, 211}, {1031, 3}, {3, 1031}, {250, 280}})) {
    EXPECT_TRUE(transposes(random_grid(shape, -1e6F, 1e6F)));
  }
  for (const Grid<float>& in : grids_with_zeros({5, 3})) EXPECT_TRUE(transposes(in));
}

TEST_F(TransposeTiled, CoalescesReadsAndWrites) {
  for (const Shape shape : {Shape{16, 16}, Shape{8, 24}, Shape{15, 13}}) {
    EXPECT_TRUE(transposes_by_rows(shape));
  }
}

TEST_F(TransposeTiled, HasFewBankConflicts) {
  EXPECT_TRUE(
      transposes_by_rows({16, 16}, 2,
                         "Word w lies in bank w % 32, so in rows of 16 floats a whole column lies "
                         "in two banks. Shift each row relative to the one above."));
}

TEST_F(TransposeTiled, HasNoBankConflicts) {
  EXPECT_TRUE(
      transposes_by_rows({24, 16}, 1,
                         "A warp is two rows of this group, so it takes two rows of the tile at "
                         "once, and later two columns. No padding of the rows avoids conflicts in "
                         "both cases. Keep rows of 16, and rotate each instead."));
}

}  // namespace
}  // namespace workbook::check::matrices
