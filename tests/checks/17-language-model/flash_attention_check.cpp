#include "attending.hpp"
#include "check/check.hpp"
#include "check/session.hpp"
#include "check/traffic.hpp"

namespace workbook::check::language {
namespace {

// A group may compute a whole tile however small n is, so there are few cases.
class FlashAttention : public Check {
 protected:
  static constexpr int kSize = 64;
  static constexpr int kQueries = 64;

  static int group_size_of(const cl::Kernel& kernel) {
    const auto sides = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device());
    if ((sides[0] != 64 && sides[0] != 128 && sides[0] != 256) || sides[1] * sides[2] != 1) {
      stop({.kind = Kind::wrong_signature,
            .message = "flash_attention does not state a group size that the host can launch\n"
                       "Keep __attribute__((reqd_work_group_size(64, 1, 1))) before its name. The "
                       "first number may also be 128 or 256.",
            .file = "flash_attention.cl"});
    }
    return static_cast<int>(sides[0]);
  }

  static int groups_for(int n) { return (n + kQueries - 1) / kQueries; }

  static Launched on_device(const Heads& in) {
    describe("{}", in.name());
    const cl::Kernel kernel =
        answer_kernel("flash_attention", "flash_attention",
                      "global const float* q, global const float* k, global const float* v, "
                      "global float* out, int n");
    const int group = group_size_of(kernel);
    return launch(kernel, {{groups_for(in.n()) * group, in.q.depth()}, {group, 1}},
                  {input("q", in.q), input("k", in.k), input("v", in.v), output("out", in.q.shape),
                   value(in.n())});
  }

  static std::string cause_of(const Heads& in, const Grid<float>& actual,
                              const std::vector<Index>& wrong) {
    const Index first = wrong.front();
    const std::vector<double> scores = in.scores_for(first);
    const auto largest = std::max_element(scores.begin(), scores.end());
    if (!std::isfinite(actual(first)) || actual(first) == 0) return cause_of_overflow(*largest);
    if (first.z == 0 && first.y >= 16 && first.y % 16 == 0) {
      return fmt::format(
          "The queries before {} are right. Does a new tile or a new group start there? The "
          "largest score, the total and the sums must be kept from tile to tile, and the mask "
          "compares positions in the whole text.",
          first.y);
    }
    if (first.y == 0 && in.n() > kQueries) {
      return "Query 0 sees only key 0, so its output is exactly value 0. Does it also take keys "
             "from a new tile? The mask compares positions in the whole text.";
    }
    if (first.y > 1 && largest == scores.end() - 1 &&
        in.scores_for({0, 1, first.z})[1] < in.scores_for({0, 1, first.z})[0]) {
      return "Its last score is larger than all before it. When the largest score rises, multiply "
             "both the total and the sums by exp(old largest - new largest).";
    }
    return "";
  }

  static testing::AssertionResult is_attention(const Launched& launched, const Heads& in) {
    const Grid<float> actual = launched.result("out");
    return same_grid_or_slip<Slip>(
        actual, [&](Slip slip) { return in.output(slip); }, suspects_of_attention(),
        {[&](Index at) { return in.source_of(at); },
         [&](const std::vector<Index>& wrong) { return cause_of(in, actual, wrong); }});
  }

  static testing::AssertionResult attends(const Heads& in) {
    return is_attention(on_device(in), in);
  }

  // One head, in which each query has these scores.
  static Heads with_scores(const std::vector<float>& scores, float query) {
    const Shape shape{kSize, static_cast<int>(scores.size()), 1};
    Heads in{Grid<float>(shape, query), Grid<float>(shape), whole_numbers(shape, 3)};
    for (int key = 0; key < in.n(); ++key) {
      std::fill_n(&in.k(0, key), kSize, scores[key] / 8 / query);
      in.v(0, key) = static_cast<float>(key % 3 + 1);
    }
    return in;
  }
};

TEST_F(FlashAttention, AttendsWithinOneTile) {
  EXPECT_TRUE(attends(with_scores({2, 1, 3}, 1)));
  EXPECT_TRUE(attends(random_heads({kSize, 1, 1})));
  EXPECT_TRUE(attends(random_heads({kSize, 5, 2})));
}

TEST_F(FlashAttention, TakesHugeScores) {
  EXPECT_TRUE(attends(with_scores({-128, -129, 0, 128, 127, -128}, 4)));
  // The largest score of one tile is far above that of the next.
  std::vector<float> scores(66, -64);
  scores[1] = 64;
  for (const Heads& in : cases<Heads>({}, {with_scores(scores, 4)})) EXPECT_TRUE(attends(in));
}

TEST_F(FlashAttention, AttendsAcrossTilesAndHeads) {
  for (const Shape shape : cases<Shape>({{kSize, 2, 3}}, {{kSize, 131, 2}}))
    EXPECT_TRUE(attends(random_heads(shape)));
}

TEST_F(FlashAttention, StaysWithinTheBudget) {
  reword_findings([](Finding& finding) {
    if (finding.rule != "too-many-accesses") return;
    finding.message =
        "the kernel makes more than 500,000 accesses to global and local memory\n"
        "Loop only over the keys that exist, and keep each query and its sums in private memory.";
  });
  for (const int n : cases({24}, {64})) {
    const Heads in = random_heads({kSize, n, 1});
    const Launched launched = on_device(in);
    ASSERT_TRUE(is_attention(launched, in));
    EXPECT_TRUE(within_group_budget(
        launched, std::size_t{kSize} * kQueries * (1 + 2 * groups_for(n)),
        "Let the group load each key and each value once, into tiles in local memory. Keep each "
        "query and its sums in private memory."));
  }
}

}  // namespace
}  // namespace workbook::check::language
