#include <climits>
#include <numeric>

#include "check/check.hpp"
#include "check/session.hpp"
#include "irregular.hpp"

namespace workbook::check::irregular {
namespace {

class MergePath : public Check {
 protected:
  MergePath() { reword_findings(explain_stray_read); }

  using Keys = std::vector<int>;

  static constexpr int kCountedShare = 32;
  static constexpr int kMostReads = 256;

  static void explain_stray_read(Finding& finding) {
    const std::string array = finding.field("array");
    if (!is_stray_read(finding) || (array != "a" && array != "b")) return;
    advise_on_stray_read(
        finding,
        "In the search for output k, a guess must lie between max(0, k - n) and min(k, m). In the "
        "merge, test whether an array has ended before you read from it.");
  }

  static Keys sorted_keys(int count, int low, int high) {
    Keys keys = random_vector(count, low, high);
    std::sort(keys.begin(), keys.end());
    return keys;
  }

  // The right result.
  struct Merged {
    Keys keys{};
    std::vector<int> origin{};
    int m = 0;
    int share = 0;

    Merged(const Keys& a, const Keys& b, int share_size)
        : m(static_cast<int>(a.size())), share(share_size) {
      Keys both = a;
      both.insert(both.end(), b.begin(), b.end());
      origin.resize(both.size());
      std::iota(origin.begin(), origin.end(), 0);
      std::inplace_merge(origin.begin(), origin.begin() + m, origin.end(),
                         [&](int first, int second) { return both[first] < both[second]; });
      keys.reserve(both.size());
      for (const int index : origin) keys.push_back(both[index]);
    }

    [[nodiscard]] std::string source_of(int k) const {
      const int start = k / share * share;
      const auto from_a = std::count_if(origin.begin(), origin.begin() + start,
                                        [&](int index) { return index < m; });
      return fmt::format(
          "it comes from {}[{}]\nwork-item {} starts at output {}, with i = {} and "
          "j = {}",
          origin[k] < m ? "a" : "b", origin[k] < m ? origin[k] : origin[k] - m, k / share, start,
          from_a, start - from_a);
    }
  };

  static std::string why_other_origin(const std::vector<int>& actual, const Merged& right, int k) {
    if (actual[k] == right.origin[k] - right.m) return "The origin of b[j] is m + j.";
    const auto place = std::find(right.origin.begin(), right.origin.end(), actual[k]);
    if (place == right.origin.end() || right.keys[place - right.origin.begin()] != right.keys[k])
      return "";
    return "The keys are right, but equal keys are in another order. Those of a come first, so "
           "both the search and the merge must compare with <=.";
  }

  static Launched merged_on_device(const Keys& a, const Keys& b, int share, int group) {
    const auto m = static_cast<int>(a.size());
    const auto n = static_cast<int>(b.size());
    describe("m = {}, n = {}, share = {}", m, n, share);
    const cl::Kernel kernel =
        answer_kernel("merge_path", "merge_path",
                      "global const int* a, global const int* b, global int* out, "
                      "global int* origin, int m, int n, int share");
    return launch(kernel, {{(m + n + share - 1) / share}, {group}},
                  {input("a", a), input("b", b), output<int>("out", {m + n}),
                   output<int>("origin", {m + n}), value(m), value(n), value(share)});
  }

  static testing::AssertionResult is_merge(const Launched& run, const Merged& right) {
    const auto source = [&](Index at) { return right.source_of(at.x); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return wrong.front().x % right.share == 0 && wrong.front().x > 0
                 ? "This is the first output of its work-item. Does the search find that i and j?"
                 : "";
    };
    if (auto same = same_values("out", run.result<int>("out").values, right.keys, {source, cause});
        !same)
      return same;
    const std::vector<int> origin = run.result<int>("origin").values;
    const auto tie = [&](const std::vector<Index>& wrong) {
      return why_other_origin(origin, right, wrong.front().x);
    };
    if (auto same = same_values("origin", origin, right.origin, {source, tie}); !same) return same;
    return only_by_owner(
        run, "out", trace::Op::write, [&](int k) { return k / right.share; },
        "Work-item w writes the `share` outputs from w * share on, and no others.");
  }

  static testing::AssertionResult merges(const Keys& a, const Keys& b, int share, int group = 4) {
    return is_merge(merged_on_device(a, b, share, group), {a, b, share});
  }

  static testing::AssertionResult merges_within_budget(const Keys& a, const Keys& b) {
    const Launched run = merged_on_device(a, b, kCountedShare, 4);
    if (auto right = is_merge(run, {a, b, kCountedShare}); !right) return right;
    const trace::Trace* trace = trace_for(run, "read budget");
    if (trace == nullptr) return testing::AssertionSuccess();
    return within_item_budget(*trace, run.file, kMostReads,
                              "Search only once, for the first output of the share, and halve the "
                              "range with each comparison.");
  }
};

TEST_F(MergePath, MergesInShares) {
  EXPECT_TRUE(merges({1, 4, 5, 9}, {2, 3, 7, 8}, 2));
  EXPECT_TRUE(merges({-8, -1, 0, 6, 7, 12, 15}, {-5, 3, 4, 9}, 3, 1));
  EXPECT_TRUE(merges({2, 4, 6}, {1, 3, 5, 7}, 1));
  EXPECT_TRUE(merges({5}, {-5}, 64));
  EXPECT_TRUE(merges(sorted_keys(67, -999, 999), sorted_keys(71, -999, 999), 64));
}

TEST_F(MergePath, ReachesTheEndOfEitherArray) {
  EXPECT_TRUE(merges({1, 2}, {3, 4, 5, 6, 7, 8, 9}, 2));
  EXPECT_TRUE(merges({3, 4, 5, 6, 7, 8, 9}, {1, 2}, 2));
  EXPECT_TRUE(merges({INT_MIN, 0}, {INT_MIN, 1, INT_MAX - 1, INT_MAX, INT_MAX}, 3));
  EXPECT_TRUE(merges({-2, INT_MAX, INT_MAX}, {INT_MIN, INT_MAX - 1}, 2));
}

TEST_F(MergePath, TakesEqualKeysFromAFirst) {
  EXPECT_TRUE(merges({1, 3, 3, 8, 9}, {2, 3, 5, 6}, 3));
  EXPECT_TRUE(merges(Keys(5), Keys(6), 2));
  for (const auto& [m, n] : cases<std::pair<int, int>>({{13, 17}}, {{30'011, 30'011}}))
    EXPECT_TRUE(
        merges(sorted_keys(m, -m / 4, m / 4), sorted_keys(n, -n / 4, n / 4), 7, m < 256 ? 4 : 256));
}

// In the last two, a search that walks from either end of its range has far to go.
TEST_F(MergePath, FindsItsStartByBinarySearch) {
  EXPECT_TRUE(merges_within_budget(sorted_keys(1'000, -999, 999), sorted_keys(997, -999, 999)));
  EXPECT_TRUE(merges_within_budget(sorted_keys(400, 0, 99), sorted_keys(500, 100, 199)));
  EXPECT_TRUE(merges_within_budget(sorted_keys(500, 100, 199), sorted_keys(400, 0, 99)));
}

}  // namespace
}  // namespace workbook::check::irregular
