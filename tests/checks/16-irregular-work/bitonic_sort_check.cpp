#include "bitonic_sort.hpp"

#include <climits>

#include "check/check.hpp"
#include "check/session.hpp"
#include "irregular.hpp"
#include "text/text.hpp"

namespace workbook::check::irregular {
namespace {

class BitonicSort : public Check {
 protected:
  BitonicSort() {
    leave_out_small_devices();
    reword_findings([](Finding& finding) {
      if (finding.kind != Kind::data_race || finding.field("first").empty()) return;
      advise_on_race(finding,
                     "Only the work-item at a pair's lower index may use the pair. Its partner "
                     "must do nothing.");
    });
  }

  using Keys = std::vector<int>;

  // The task's steps, and the ways in which an answer may differ from them.
  struct Network {
    bool mirrors = true;
    bool gaps_fall = true;
  };

  static cl::Kernel answers() {
    return answer_kernel("bitonic_sort", "order_pairs", "global int* keys, int n, int mask");
  }

  static std::vector<int> masks_for(int n, Network network) {
    std::vector<int> masks;
    for (int block = 2; block / 2 < n; block *= 2) {
      masks.push_back(network.mirrors ? block - 1 : block / 2);
      for (int gap = block / 4; gap > 0; gap /= 2)
        masks.push_back(network.gaps_fall ? gap : block / 4 / gap);
    }
    return masks;
  }

  static Keys after_steps(Keys keys, const std::vector<int>& masks) {
    for (const int mask : masks) {
      for (int i = 0; i < std::ssize(keys); ++i) {
        const int partner = i ^ mask;
        if (partner > i && partner < std::ssize(keys) && keys[partner] < keys[i])
          std::swap(keys[i], keys[partner]);
      }
    }
    return keys;
  }

  static testing::AssertionResult takes_a_step(const Keys& keys, int mask, int group) {
    const auto n = static_cast<int>(keys.size());
    describe("order_pairs alone, n = {}, mask = {}", n, mask);
    const Launched run =
        launch(answers(), {{n}, {group}}, {in_out("keys", keys), value(n), value(mask)});
    const Keys actual = run.result<int>("keys").values;
    const auto source = [&](Index at) {
      const int low = std::min(at.x, at.x ^ mask);
      const int high = std::max(at.x, at.x ^ mask);
      if (high >= n) return fmt::format("its partner would be {}, which is beyond the end", high);
      return fmt::format("its pair was keys[{}] = {} and keys[{}] = {}", low, keys[low], high,
                         keys[high]);
    };
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      const int i = wrong.front().x;
      const int partner = i ^ mask;
      if (partner >= n) return "";
      if (actual[i] == actual[partner])
        return "Both places now hold the same key. Read both keys before you write either.";
      if (actual[i] == keys[i] && actual[partner] == keys[partner])
        return "This pair is unchanged. Does its work-item compare the two keys, with < or min?";
      return actual[i] == keys[partner] ? "The smaller key belongs at the lower index." : "";
    };
    if (auto right = same_values("keys", actual, after_steps(keys, {mask}), {source, cause});
        !right)
      return right;
    return only_by_owner(
        run, "keys", trace::Op::write, [&](int i) { return std::min(i, i ^ mask); },
        "A pair belongs to the work-item at its lower index.");
  }

  static testing::AssertionResult launches_each_step(int n, Kind otherwise) {
    const std::vector<int> masks = masks_for(n, {});
    const std::size_t launches = last_call().launches().size();
    if (launches == masks.size()) return testing::AssertionSuccess();
    std::string listed;
    for (const int mask : masks) listed += fmt::format(" {}", mask);
    return failure(
        {otherwise, fmt::format("order_pairs is launched {}, expected {}\n{}",
                                count_of(launches, "time"), masks.size(),
                                n == 1 ? "A single key needs no step."
                                       : fmt::format("For {} keys, the masks are:{}\nThe last "
                                                     "block size is the first that is n or more.",
                                                     n, listed))});
  }

  static std::string why_unsorted(const Keys& actual, const Keys& keys) {
    const auto n = static_cast<int>(keys.size());
    for (const Command& step : last_call().launches()) {
      if (static_cast<int>(step.global[0]) < n - 1) {
        return fmt::format(
            "A launch has only {}. The lower index of a pair can be anywhere, so launch one for "
            "each key.",
            count_of(step.global[0], "work-item"));
      }
    }
    if (actual == after_steps(keys, masks_for(n, {.mirrors = false}))) {
      return "The result is what you would get if each block started with the mask block / 2. Its "
             "first step has the mask block - 1.";
    }
    if (actual == after_steps(keys, masks_for(n, {.gaps_fall = false})))
      return "The result is what you would get with gaps that rise. They fall from block / 4 to 1.";
    return "";
  }

  static testing::AssertionResult sorts(const Keys& keys) {
    const auto n = static_cast<int>(keys.size());
    describe("your host code with your kernel, n = {}", n);
    cl::Kernel kernel = answers();
    cl::CommandQueue queue = make_queue();
    const cl::Buffer buffer = buffer_of(keys);
    show_input("keys", keys);
    call([&] { bitonic_sort(queue, kernel, buffer, n); });
    queue.finish();
    if (auto kept = only_kernels_use("the keys", {buffer}); !kept) return kept;

    const Keys actual = contents_of<int>(queue, buffer);
    Keys expected = keys;
    std::sort(expected.begin(), expected.end());
    const Kind kind = actual == expected ? Kind::task_not_done : Kind::wrong_value;
    if (auto each = launches_each_step(n, kind); !each) return each;
    return same_values("keys", actual, expected, {.cause = [&](const auto& /*wrong*/) {
                         return why_unsorted(actual, keys);
                       }});
  }
};

TEST_F(BitonicSort, OrdersEachPair) {
  EXPECT_TRUE(takes_a_step({7, 3, 4, 8}, 1, 4));
  EXPECT_TRUE(takes_a_step({3, 7, 4, 8, 2, 6, 1, 5}, 3, 4));
  EXPECT_TRUE(takes_a_step({9, -2, 0, 5, 5, 0, -7, 1}, 7, 1));
  EXPECT_TRUE(takes_a_step({INT_MAX, INT_MIN, -2, 2, INT_MAX, 0, INT_MAX - 1, INT_MIN}, 2, 4));
}

TEST_F(BitonicSort, SkipsPairsBeyondTheEnd) {
  EXPECT_TRUE(takes_a_step({9, 8, 7, 6, 5}, 7, 4));
  EXPECT_TRUE(takes_a_step({4}, 1, 4));
  for (const auto& [n, mask] : cases<std::pair<int, int>>({{13, 4}, {14, 5}}, {{20'011, 32'767}}))
    EXPECT_TRUE(takes_a_step(random_vector(n, -99, 99), mask, n < 256 ? 4 : 256));
}

TEST_F(BitonicSort, SortsAPowerOfTwo) {
  EXPECT_TRUE(sorts({7, 3, 8, 4, 6, 2, 1, 5}));
  EXPECT_TRUE(sorts({1, -1}));
  EXPECT_TRUE(sorts(random_vector(32, -9, 9)));
}

TEST_F(BitonicSort, SortsAnyLength) {
  EXPECT_TRUE(sorts({INT_MAX, 4, 0, 4, INT_MIN}));
  for (const int n : cases({1, 3}, {300}))
    EXPECT_TRUE(sorts(random_vector(n, -1'000'000'000, 1'000'000'000)));
}

}  // namespace
}  // namespace workbook::check::irregular
