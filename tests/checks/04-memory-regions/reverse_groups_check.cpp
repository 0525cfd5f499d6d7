#include <climits>

#include "accesses.hpp"
#include "check/check.hpp"

namespace workbook::check {
namespace {

class ReverseGroups : public Check {
 protected:
  static testing::AssertionResult has_right_values(const std::vector<int>& in, int group,
                                                   const Launched& run) {
    const int n = static_cast<int>(in.size());
    const auto first_of = [&](int i) { return i / group * group; };
    const auto last_of = [&](int i) { return std::min(first_of(i) + group, n) - 1; };
    const auto partner_of = [&](int i) { return first_of(i) + last_of(i) - i; };
    std::vector<int> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = in[partner_of(i)];

    const auto partner = [&](Index at) {
      return fmt::format("its group has in[{}] to in[{}], so it comes from in[{}]", first_of(at.x),
                         last_of(at.x), partner_of(at.x));
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return n > group && wrong.front().x >= first_of(n)
                 ? "Only the last group is wrong, which has fewer values than work-items."
                 : "";
    };
    const auto uses = [&](Index at) { return std::vector<Part>{{"in", {partner_of(at.x)}}}; };
    return same_values("out", run.result<int>("out").values, expected, {partner, cause, uses});
  }

  // This rule is what leaves local memory as the only way from one work-item to another.
  static testing::AssertionResult keeps_to_own(const Launched& run, const std::string& name) {
    const trace::Trace* trace = trace_for(run, "use of local memory");
    if (trace == nullptr) return testing::AssertionSuccess();
    for (const trace::Access& access : accesses_to(*trace, run, name)) {
      if (access.item == trace::Access::kWholeGroup) continue;
      const std::size_t own = trace->items[access.item].global[0] * sizeof(int);
      const auto begin = static_cast<std::size_t>(access.address);
      if (begin >= own && begin + access.size <= own + sizeof(int)) continue;
      return failure_at(
          run, access, Kind::task_not_done,
          fmt::format("{} {} {}, but may touch only its own element\n"
                      "Let the work-items exchange the values through local memory.",
                      trace->who(access), access.op == trace::Op::read ? "reads" : "writes",
                      trace->where(access)));
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult reverses(int n, int group) {
    // Above 2^24, an int does not survive a trip through a float.
    const int most = n > 16 ? 1'000'000'000 : 999;
    return reverses(random_vector<int>(n, -most, most), group);
  }

  static testing::AssertionResult reverses(const std::vector<int>& in, int group) {
    const auto n = static_cast<int>(in.size());
    describe("n = {}", n);
    const cl::Kernel kernel =
        answer_kernel("reverse_groups", "reverse_groups",
                      "global const int* in, global int* out, local int* tile, int n");
    const Launched run =
        launch(kernel, {{n}, {group}},
               {input("in", in), output<int>("out", {n}), local<int>(group), value(n)});
    if (auto right = has_right_values(in, group, run); !right) return right;
    if (auto own = keeps_to_own(run, "in"); !own) return own;
    return keeps_to_own(run, "out");
  }
};

TEST_F(ReverseGroups, ReversesOneGroup) {
  EXPECT_TRUE(reverses(4, 4));
}

TEST_F(ReverseGroups, ReversesEachGroupOnItsOwn) {
  for (const int n : cases({8, 20}, {4096})) EXPECT_TRUE(reverses(n, 4));
}

TEST_F(ReverseGroups, ReversesAShortLastGroup) {
  for (const int n : {7, 1, 10, 13}) EXPECT_TRUE(reverses(n, 4));
  // No value is free to mark a slot as empty.
  for (const int mark : {0, -1, INT_MIN, INT_MAX})
    EXPECT_TRUE(reverses({mark, 1, 2, mark, mark, 3, mark}, 4));
}

TEST_F(ReverseGroups, WorksWithAnyGroupSize) {
  for (const int group : {1, 2, 7, 64}) EXPECT_TRUE(reverses(2 * group + group / 2, group));
  for (const int n : cases({300}, {100'003})) EXPECT_TRUE(reverses(n, 256));
}

}  // namespace
}  // namespace workbook::check
