#include "additions.hpp"

namespace workbook::check {
namespace {

class GridStride : public Check {
 protected:
  // `items` is a multiple of `group`.
  static testing::AssertionResult adds(int n, int items, int group) {
    describe("n = {}, global size {}", n, items);
    const Addition addition(n);
    const Launched run = addition.on_device("grid_stride", items, group);
    if (auto right = addition.summed_by(run); !right) return right;
    return dealt_in_turn(run, items);
  }

  static testing::AssertionResult dealt_in_turn(const Launched& run, int items) {
    const trace::Trace* seen = trace_for(run, "stride");
    if (seen == nullptr) return testing::AssertionSuccess();
    for (const FloatAccess& write : float_accesses(*seen, Addition::kC, trace::Op::write)) {
      for (int i = write.first; i < write.first + write.count; ++i) {
        if (write.item == i % items) continue;
        return failure(
            {.kind = Kind::task_not_done,
             .message = fmt::format("work-item {0} writes c[{1}], which belongs to work-item {2}\n"
                                    "The sums are right, but of {3} work-items, number {0} should "
                                    "take only the elements {0}, {4}, {5} and so on.",
                                    write.item, i, i % items, items, write.item + items,
                                    write.item + 2 * items),
             .file = run.file,
             .line = write.line});
      }
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(GridStride, TakesSeveralElementsEach) {
  EXPECT_TRUE(adds(8, 4, 4));
  EXPECT_TRUE(adds(24, 6, 2));
}

TEST_F(GridStride, StopsAtTheEnd) {
  for (const int n : {10, 5, 11}) EXPECT_TRUE(adds(n, 4, 2));
}

TEST_F(GridStride, WorksWithAnyLaunch) {
  EXPECT_TRUE(adds(7, 1, 1));
  EXPECT_TRUE(adds(1, 4, 4));
  EXPECT_TRUE(adds(6, 6, 3));
  EXPECT_TRUE(adds(5, 21, 7));
}

TEST_F(GridStride, AddsLongVectors) {
  EXPECT_TRUE(adds(331, 128, 64));
  EXPECT_TRUE(adds(1031, 1024, 256));
  if (!runs_large_cases()) return;
  EXPECT_TRUE(adds(300'007, 768, 256));
  EXPECT_TRUE(adds(100'003, 3, 1));
}

}  // namespace
}  // namespace workbook::check
