#include <numeric>

#include "check/check.hpp"
#include "sharing.hpp"

namespace workbook::check {
namespace {

class NeighbourDiff : public Check {
 protected:
  static Launched run(const std::vector<float>& in, int group) {
    const cl::Kernel kernel =
        answer_kernel("neighbour_diff", "neighbour_diff",
                      "global const float* in, global float* out, local float* tile, int n");
    const int n = static_cast<int>(in.size());
    return launch(kernel, {{n}, {group}},
                  {input("in", in), output("out", {n}), local(group + 1), value(n)});
  }

  static testing::AssertionResult is_right(const Launched& launched, const std::vector<float>& in,
                                           int group) {
    std::vector<float> expected(in.size());
    std::adjacent_difference(in.begin(), in.end(), expected.begin());
    const auto operands = [&](Index at) {
      if (at.x == 0)
        return fmt::format("in[0] is {:g}, and 0 is used in place of its neighbour", in[0]);
      return fmt::format("in[{}] is {:g}, and in[{}] is {:g}", at.x, in[at.x], at.x - 1,
                         in[at.x - 1]);
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      const bool at_edges =
          std::all_of(wrong.begin(), wrong.end(), [&](Index at) { return at.x % group == 0; });
      return at_edges && group > 1 && wrong.back().x > 0
                 ? "Every wrong output is the first of its group. Its left neighbour belongs to "
                   "the group before: where does yours come from?"
                 : "";
    };
    const auto uses = [](Index at) { return std::vector<Part>{{"in", {at.x - 1}, {2}}}; };
    return same_values("out", launched.result("out").values, expected, {operands, cause, uses});
  }

  static testing::AssertionResult subtracts(int n, int group) {
    describe("n = {}", n);
    const std::vector<float> in = random_vector(n);
    return is_right(run(in, group), in, group);
  }

  static testing::AssertionResult subtracts_within_budget(int n, int group) {
    describe("n = {}", n);
    const std::vector<float> in = random_vector(n);
    const Launched launched = run(in, group);
    if (auto right = is_right(launched, in, group); !right) return right;
    return shares_locally(launched, group + 1);
  }
};

TEST_F(NeighbourDiff, SubtractsWithinAGroup) {
  for (const int n : {4, 1, 16}) EXPECT_TRUE(subtracts(n, n));
}

TEST_F(NeighbourDiff, ReachesAcrossTheGroupsEdge) {
  for (const int group : {4, 1, 3}) EXPECT_TRUE(subtracts(12, group));
  for (const int n : cases({128}, {65'536})) EXPECT_TRUE(subtracts(n, 64));
  for (const Grid<float>& in : grids_with_zeros({12})) {
    describe("n = 12");
    EXPECT_TRUE(is_right(run(in.values, 4), in.values, 4));
  }
}

TEST_F(NeighbourDiff, CopesWithAShortLastGroup) {
  for (const int n : {6, 1, 13}) EXPECT_TRUE(subtracts(n, 4));
  for (const int n : cases({259}, {100'003})) EXPECT_TRUE(subtracts(n, 256));
}

TEST_F(NeighbourDiff, SharesThroughLocalMemory) {
  EXPECT_TRUE(subtracts_within_budget(12, 4));
  EXPECT_TRUE(subtracts_within_budget(20, 7));
  EXPECT_TRUE(subtracts_within_budget(150, 64));
  for (const int group : cases({}, {1, 256})) EXPECT_TRUE(subtracts_within_budget(300, group));
}

}  // namespace
}  // namespace workbook::check
