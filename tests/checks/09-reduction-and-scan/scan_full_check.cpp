#include "scan_full.hpp"

#include "check/check.hpp"
#include "passes.hpp"
#include "trees.hpp"

namespace workbook::check::trees {
namespace {

class ScanFull : public Check {
 protected:
  ScanFull() {
    leave_out_small_devices();
    advise_against_atomics();
  }

  static cl::Kernel answers_scan_tiles() {
    return answer_kernel("scan_full", "scan_tiles",
                         "global const int* in, global int* out, global int* totals, "
                         "local int* scratch, int n");
  }

  static cl::Kernel answers_add_offsets() {
    return answer_kernel("scan_full", "add_offsets",
                         "global int* out, global const int* offsets, int n");
  }

  static testing::AssertionResult scans_tiles(Split split) {
    return scans_tiles(split, addends(split.n, split.group));
  }

  static testing::AssertionResult scans_tiles(Split split, const std::vector<int>& in) {
    describe("scan_tiles alone, n = {}", split.n);
    const Launched run =
        launch(answers_scan_tiles(), {{split.n}, {split.group}},
               {input("in", in), poisoned_output("out", split.n),
                output<int>("totals", {split.groups()}), local<int>(split.group), value(split.n)});
    if (auto right = has_group_scans(run, in, split.group, Scan::exclusive); !right) return right;
    if (auto right = has_group_sums(run, "totals", in, split); !right) return right;
    return within_depth_budget(run);
  }

  static testing::AssertionResult adds_offsets(Split split) {
    describe("add_offsets alone, n = {}", split.n);
    const std::vector<int> before = addends(split.n, 2);
    std::vector<int> offsets = addends(split.groups(), 2);
    if (offsets.size() > 2) offsets.back() = -before.back();  // A result of exactly 0.
    const Launched run = launch(answers_add_offsets(), {{split.n}, {split.group}},
                                {in_out("out", before), input("offsets", offsets), value(split.n)});
    std::vector<int> expected = before;
    for (int i = 0; i < split.n; ++i) expected[i] += offsets[i / split.group];
    const auto terms = [&](Index at) {
      const int group = at.x / split.group;
      return fmt::format("it was {}, and offsets[{}] is {}", before[at.x], group, offsets[group]);
    };
    if (auto right = same_values("out", run.result<int>("out").values, expected, {terms}); !right)
      return right;
    return within_depth_budget(run);
  }

  // `seen` is what the kernels make of `values`.
  static std::string cause_of(const std::vector<int>& actual, const std::vector<int>& values,
                              const std::vector<int>& seen, Split split, int first_wrong) {
    if (seen != values && actual == scan_each(values, split.n, Scan::exclusive))
      return "This check's kernels ignore signs, so these sums did not come from the device.";
    std::vector<int> tiles = scan_each(seen, split.group, Scan::exclusive);
    if (actual == tiles)
      return "Every group starts again from 0, so the offsets never reached the result.";
    const std::vector<Sum> totals = group_sums(seen, split);
    for (int i = 0; i < split.n; ++i) tiles[i] += static_cast<int>(totals[i / split.group].value);
    if (actual == tiles) {
      return "Each group has had its own total added. Its offset is the sum of the totals before "
             "it, so scan the totals first.";
    }
    if (first_wrong != split.group * split.group) return "";
    return fmt::format(
        "The first {0} × {0} results are right, which is all that one group of totals covers. "
        "There are {1} totals, so their scan needs offsets of its own.",
        split.group, split.groups());
  }

  static testing::AssertionResult scans_all(Kernels kernels, Split split) {
    const bool given = kernels == Kernels::given;
    describe("your host code with {}, n = {}, group_size = {}",
             given ? "kernels that ignore signs" : "your kernels", split.n, split.group);
    cl::Kernel scan_tiles = given ? stand_in("scan_tiles") : answers_scan_tiles();
    cl::Kernel add_offsets = given ? stand_in("add_offsets") : answers_add_offsets();
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const std::vector<int> values = addends(split.n, split.n);
    read_only("values", values);
    const std::vector<int> actual = call([&] {
      return scan_full(own_context, queue, scan_tiles, add_offsets, values, split.group);
    });
    if (split.n > 1) {
      if (auto ran = launched("scan_tiles"); !ran) return ran;
    }
    if (auto kept = keeps_to_group_size(split.group); !kept) return kept;
    if (auto little = reads_back_at_most(
            split.n, "Only the result may come back. Scan the totals on the device too.");
        !little) {
      return little;
    }

    const std::vector<int> seen = given ? without_signs(values) : values;
    const auto terms = [&](Index at) { return show_scanned(seen, split.n, Scan::exclusive, at.x); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return cause_of(actual, values, seen, split, wrong.front().x);
    };
    return same_values("result", actual, scan_each(seen, split.n, Scan::exclusive), {terms, cause});
  }
};

TEST_F(ScanFull, ScansTilesAndKeepsTheirTotals) {
  for (const Split split :
       cases<Split>({{4, 4}, {12, 4}, {13, 8}, {1, 4}, {3, 1}, {5, 2}, {40, 32}, {250, 256}},
                    {{1'001, 128}, {100'003, 256}})) {
    EXPECT_TRUE(scans_tiles(split));
  }
  EXPECT_TRUE(scans_tiles({11, 4}, {0, 0, 0, 0, 3, -3, 0, 5, 2, -2, 0}));
}

TEST_F(ScanFull, AddsEachGroupsOffset) {
  for (const Split split :
       cases<Split>({{8, 4}, {19, 8}, {1, 4}, {3, 1}, {300, 256}}, {{100'003, 64}})) {
    EXPECT_TRUE(adds_offsets(split));
  }
}

// The totals fit into one group.
TEST_F(ScanFull, JoinsTheGroups) {
  for (const Split split :
       cases<Split>({{4, 4}, {8, 4}, {11, 4}, {1, 4}, {16, 4}, {37, 8}}, {{10'007, 256}})) {
    EXPECT_TRUE(scans_all(Kernels::given, split));
  }
}

TEST_F(ScanFull, ScansTheTotalsInTheSameWay) {
  for (const Split split : cases<Split>({{22, 4}, {17, 4}, {70, 4}}, {{65'539, 4}, {70'001, 256}}))
    EXPECT_TRUE(scans_all(Kernels::given, split));
}

// The kernels go first, so that a mistake in them is not laid at the host code's door.
TEST_F(ScanFull, ScansAnArray) {
  EXPECT_TRUE(scans_tiles({11, 4}));
  EXPECT_TRUE(adds_offsets({11, 4}));
  for (const Split split : cases<Split>({{11, 4}, {35, 4}}, {{100'003, 64}}))
    EXPECT_TRUE(scans_all(Kernels::answers, split));
}

}  // namespace
}  // namespace workbook::check::trees
