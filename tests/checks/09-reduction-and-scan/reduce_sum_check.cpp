#include "check/check.hpp"
#include "trees.hpp"

namespace workbook::check::trees {
namespace {

// This exercise's terms are fixed and name no budget, so a loop in one work-item passes.
class ReduceSum : public Check {
 protected:
  static testing::AssertionResult sums(Split split) {
    return sums(addends(split.n, split.group), split);
  }

  static testing::AssertionResult sums(const std::vector<int>& in, Split split) {
    describe("n = {}", split.n);
    const cl::Kernel kernel =
        answer_kernel("reduce_sum", "reduce_sum",
                      "global const int* in, global int* partial, local int* scratch, int n");
    const Launched run = launch(kernel, {{split.n}, {split.group}},
                                {input("in", in), output<int>("partial", {split.groups()}),
                                 local<int>(split.group), value(split.n)});
    return has_group_sums(run, "partial", in, split);
  }
};

TEST_F(ReduceSum, SumsOneGroup) {
  for (const int n : {4, 8}) EXPECT_TRUE(sums({n, n}));
}

TEST_F(ReduceSum, SumsEachGroupOnItsOwn) {
  for (const Split split : cases<Split>({{12, 4}, {40, 8}}, {{4096, 64}})) EXPECT_TRUE(sums(split));
  for (const Grid<int>& in : grids_with_zeros<int>({12})) EXPECT_TRUE(sums(in.values, {12, 4}));
}

TEST_F(ReduceSum, SumsAShortLastGroup) {
  for (const Split split :
       cases<Split>({{7, 4}, {1, 4}, {13, 8}, {9, 8}, {19, 8}}, {{10'007, 64}})) {
    EXPECT_TRUE(sums(split));
  }
}

TEST_F(ReduceSum, WorksWithAnyPowerOfTwo) {
  for (const Split split :
       cases<Split>({{3, 1}, {5, 2}, {40, 16}, {75, 32}, {101, 64}, {128, 128}, {300, 256}},
                    {{1'000, 1}, {1'001, 128}, {200'003, 256}})) {
    EXPECT_TRUE(sums(split));
  }
}

}  // namespace
}  // namespace workbook::check::trees
