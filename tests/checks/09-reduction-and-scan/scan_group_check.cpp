#include "check/check.hpp"
#include "trees.hpp"

namespace workbook::check::trees {
namespace {

class ScanGroup : public Check {
 protected:
  ScanGroup() { advise_against_atomics(); }

  static testing::AssertionResult scans(Split split) {
    return scans(addends(split.n, split.group), split);
  }

  static testing::AssertionResult scans(const std::vector<int>& in, Split split) {
    describe("n = {}", split.n);
    const cl::Kernel kernel =
        answer_kernel("scan_group", "scan_group",
                      "global const int* in, global int* out, local int* scratch, int n");
    const Launched run = launch(
        kernel, {{split.n}, {split.group}},
        {input("in", in), output<int>("out", {split.n}), local<int>(split.group), value(split.n)});
    if (auto right = has_group_scans(run, in, split.group, Scan::inclusive); !right) return right;
    return within_depth_budget(run);
  }
};

TEST_F(ScanGroup, ScansOneGroup) {
  for (const int n : {4, 8, 1, 2, 32}) EXPECT_TRUE(scans({n, n}));
}

TEST_F(ScanGroup, StartsAfreshInEachGroup) {
  for (const Split split : cases<Split>({{12, 4}, {3, 1}, {48, 16}}, {{4096, 64}}))
    EXPECT_TRUE(scans(split));
  for (const Grid<int>& in : grids_with_zeros<int>({12})) EXPECT_TRUE(scans(in.values, {12, 4}));
}

TEST_F(ScanGroup, ScansAShortLastGroup) {
  for (const Split split :
       cases<Split>({{7, 4}, {1, 4}, {5, 2}, {13, 8}, {17, 8}}, {{10'007, 128}})) {
    EXPECT_TRUE(scans(split));
  }
}

TEST_F(ScanGroup, ScansInFewRounds) {
  for (const Split split : cases<Split>({{101, 64}, {256, 256}}, {{100'003, 256}}))
    EXPECT_TRUE(scans(split));
}

}  // namespace
}  // namespace workbook::check::trees
