#include <utility>

#include "check/check.hpp"
#include "id_table.hpp"

namespace workbook::check {
namespace {

class WorkIds2d : public Check {
 protected:
  static testing::AssertionResult writes_ids(Shape grid, Shape group) {
    describe("grid {}", grid);
    const cl::Kernel kernel = answer_kernel("work_ids_2d", "work_ids_2d",
                                            "global int2* global_ids, global int2* local_ids, "
                                            "global int2* group_ids, int width, int height");
    const Launched launched =
        launch(kernel, {grid, group},
               {output_each<cl_int2>("global_ids", grid), output_each<cl_int2>("local_ids", grid),
                output_each<cl_int2>("group_ids", grid), value(grid.width), value(grid.height)});
    if (auto right = IdTable(launched, group).is_right(); !right) return right;
    return spare_items_write_nothing(launched, grid);
  }

  // A write of the value that the element's own work-item writes too shows only in the trace.
  static testing::AssertionResult spare_items_write_nothing(const Launched& launched, Shape grid) {
    if (!launched.trace) return testing::AssertionSuccess();
    const trace::Trace& seen = *launched.trace;
    for (const trace::Access& access : seen.accesses) {
      if (access.op == trace::Op::read || access.space != trace::Space::global ||
          access.item == trace::Access::kWholeGroup)
        continue;
      const trace::Ids& id = seen.items[access.item].global;
      if (std::cmp_less(id[0], grid.width) && std::cmp_less(id[1], grid.height)) continue;
      return failure({.kind = Kind::task_not_done,
                      .message = fmt::format("{} lies outside the grid, but writes {}\n"
                                             "The values are right, but that element belongs to "
                                             "another work-item. A spare one must write nothing.",
                                             seen.who(access), seen.where(access)),
                      .file = launched.file,
                      .line = access.line});
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(WorkIds2d, NumbersASquareGrid) {
  EXPECT_TRUE(writes_ids({8, 8}, {2, 2}));
}

TEST_F(WorkIds2d, TellsWidthFromHeight) {
  for (const Shape grid : cases<Shape>({{6, 4}, {2, 8}}, {{640, 200}})) {
    EXPECT_TRUE(writes_ids(grid, {2, 2}));
  }
}

TEST_F(WorkIds2d, WorksWithAnyGroupShape) {
  for (const Shape group : {Shape{4, 2}, Shape{1, 3}, Shape{6, 1}}) {
    EXPECT_TRUE(writes_ids({12, 6}, group));
  }
  for (const Shape grid : cases<Shape>({}, {{96, 40}})) EXPECT_TRUE(writes_ids(grid, {32, 8}));
  for (const Shape grid : cases<Shape>({}, {{3, 640}, {640, 3}})) {
    for (const Shape group : {Shape{1, 1}, Shape{1, 256}, Shape{256, 1}})
      EXPECT_TRUE(writes_ids(grid, group));
  }
}

TEST_F(WorkIds2d, LeavesSpareWorkItemsIdle) {
  for (const Shape grid : cases<Shape>({{5, 4}, {4, 3}, {1, 1}, {7, 11}}, {{211, 307}})) {
    EXPECT_TRUE(writes_ids(grid, {4, 2}));
  }
  EXPECT_TRUE(writes_ids({13, 7}, {3, 5}));
}

}  // namespace
}  // namespace workbook::check
