#include <array>

#include "check/check.hpp"
#include "id_table.hpp"

namespace workbook::check {
namespace {

class WorkIds1d : public Check {
 protected:
  static Launched run(int n, int group) {
    describe("n = {}", n);
    const cl::Kernel kernel = answer_kernel("work_ids_1d", "work_ids_1d",
                                            "global int* global_ids, global int* local_ids, "
                                            "global int* group_ids, global int* sizes, int n");
    return launch(kernel, {{n}, {group}},
                  {output_each<int>("global_ids", {n}), output_each<int>("local_ids", {n}),
                   output_each<int>("group_ids", {n}), output<int>("sizes", {3}), value(n)});
  }

  static testing::AssertionResult writes_ids(int n, int group) {
    return IdTable(run(n, group), {group}).is_right();
  }

  // Only the trace can tell who wrote what.
  static testing::AssertionResult one_writes_sizes(const Launched& launched) {
    if (!launched.trace) return testing::AssertionSuccess();
    const trace::Trace& seen = *launched.trace;
    const int sizes = launched.position_of("sizes");
    const trace::Access* first = nullptr;
    for (const trace::Access& access : seen.accesses) {
      if (access.op == trace::Op::read || seen.arrays[access.array].argument != sizes) continue;
      if (first == nullptr) first = &access;
      if (first->item == access.item) continue;
      return failure(
          {.kind = Kind::task_not_done,
           .message = fmt::format("{} and {} both write to sizes\n"
                                  "The values are right, but only one work-item of the whole "
                                  "launch may write them. Which id does only one work-item have?",
                                  seen.who(*first), seen.who(access)),
           .file = launched.file,
           .line = access.line});
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult writes_sizes(int n, int group) {
    const Launched launched = run(n, group);
    const Grid<int> sizes = launched.result<int>("sizes");
    const int groups = (n + group - 1) / group;
    const auto meaning = [](Index at) {
      return std::array{"the global size", "the local size", "the number of groups"}[at.x];
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return wrong.front().x == 0 && sizes(0) == n
                 ? "That is n. The launch was rounded up to whole groups, so it is larger."
                 : "";
    };
    const Grid<int> expected({3}, {groups * group, group, groups});
    if (auto right = same_grid(sizes, expected, {meaning, cause}); !right) return right;
    return one_writes_sizes(launched);
  }
};

TEST_F(WorkIds1d, NumbersSixteenGroupsOfFour) {
  EXPECT_TRUE(writes_ids(64, 4));
}

TEST_F(WorkIds1d, WorksWithAnyGroupSize) {
  for (const int group : {8, 1, 3, 24}) EXPECT_TRUE(writes_ids(24, group));
  for (const int n : cases({512}, {102'400})) EXPECT_TRUE(writes_ids(n, 256));
}

TEST_F(WorkIds1d, LeavesSpareWorkItemsIdle) {
  for (const int n : cases({10, 1, 23}, {100'003})) EXPECT_TRUE(writes_ids(n, 4));
  EXPECT_TRUE(writes_ids(37, 7));
}

TEST_F(WorkIds1d, ReportsTheSizes) {
  EXPECT_TRUE(writes_sizes(64, 4));
  EXPECT_TRUE(writes_sizes(10, 4));
  EXPECT_TRUE(writes_sizes(1, 7));
  EXPECT_TRUE(writes_sizes(5, 1));
  for (const int n : cases({}, {102'400})) EXPECT_TRUE(writes_sizes(n, 256));
}

}  // namespace
}  // namespace workbook::check
