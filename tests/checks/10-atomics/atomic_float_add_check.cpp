#include <bit>
#include <numeric>
#include <set>

#include "check/check.hpp"
#include "updates.hpp"

namespace workbook::check::atomics {
namespace {

class AtomicFloatAdd : public Check {
 protected:
  struct Ledger {
    std::vector<float> in{};
    std::vector<int> keys{};
    std::vector<float> sums{};  ///< As they start.
  };

  // Whole numbers, none of them 0. Their sums are exact in any order, so one that is lost shows
  // however many there are.
  static Ledger whole_numbers(int n, int sums) {
    Ledger ledger{{}, random_vector<int>(n, 0, sums - 1), std::vector<float>(sums)};
    for (int i = 0; i < n; ++i) ledger.in.push_back(static_cast<float>(2 * random_int(-5, 4) + 1));
    return ledger;
  }

  static std::string cause_of(const Ledger& ledger, const std::vector<float>& actual) {
    if (actual == ledger.sums) return "No sum has changed.";
    std::vector<float> as_integers = ledger.sums;
    for (std::size_t i = 0; i < ledger.in.size(); ++i) {
      float& sum = as_integers[ledger.keys[i]];
      sum =
          std::bit_cast<float>(std::bit_cast<cl_uint>(sum) + std::bit_cast<cl_uint>(ledger.in[i]));
    }
    if (actual == as_integers) {
      return "Every sum is what you would get with floats whose bits were added as integers. Turn "
             "the bits into a float with as_float before you add, and back with as_uint "
             "afterwards.";
    }
    if (std::any_of(actual.begin(), actual.end(),
                    [](float sum) { return std::fpclassify(sum) == FP_SUBNORMAL; })) {
      return "Such a tiny float has the bits of a small integer. A cast such as (uint)x converts "
             "the number; as_uint(x) keeps the bits.";
    }
    return "";
  }

  // Groups never overlap in the tracer, so a loop that only one work-item of each runs would never
  // be put to the test.
  static testing::AssertionResult each_adds_its_own(const Launched& run, const Ledger& ledger) {
    const trace::Trace* traced = trace_for(run, "compare-and-swap loop");
    if (traced == nullptr) return testing::AssertionSuccess();
    const int sums = run.position_of("sums");
    std::set<std::size_t> adders;
    for (const trace::Access& access : traced->accesses) {
      if (access.op == trace::Op::atomic && traced->arrays[access.array].argument == sums)
        adders.insert(traced->items[access.item].global[0]);
    }
    for (std::size_t i = 0; i < ledger.in.size(); ++i) {
      if (ledger.in[i] == 0 || adders.contains(i)) continue;
      return failure({.kind = Kind::task_not_done,
                      .message = fmt::format("work-item {0} makes no atomic operation on sums\nIt "
                                             "should add in[{0}] to sums[{1}] itself, while others "
                                             "may be adding to that sum too.",
                                             i, ledger.keys[i]),
                      .file = run.file});
    }
    return testing::AssertionSuccess();
  }

  // With `E` a Sum the results may be rounded, and with a float they must be exact.
  template <typename E = float>
  static testing::AssertionResult adds(const Ledger& ledger, int group, const char* remark = "") {
    const auto n = static_cast<int>(ledger.in.size());
    describe("n = {}{}", n, remark);
    const cl::Kernel kernel =
        answer_kernel("atomic_float_add", "atomic_float_add",
                      "global const float* in, global const int* keys, global float* sums, int n");
    const Launched run = launch(kernel, {{n}, {group}},
                                {input("in", ledger.in), input("keys", ledger.keys),
                                 in_out("sums", ledger.sums), value(n)});

    std::vector<E> expected(ledger.sums.size());
    for (std::size_t key = 0; key < expected.size(); ++key) expected[key] += ledger.sums[key];
    for (int i = 0; i < n; ++i) expected[ledger.keys[i]] += ledger.in[i];
    const auto source = [&](Index at) {
      std::string terms = fmt::format("it starts at {}, and gets", ledger.sums[at.x]);
      for (int i = 0; i < n; ++i) {
        if (ledger.keys[i] == at.x) terms += fmt::format(" {:+}", ledger.in[i]);
      }
      return terms.size() < 70 && !terms.ends_with("gets") ? terms : "";
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return cause_of(ledger, run.result("sums").values);
    };
    const auto term = [&](std::size_t i) { return i < ledger.in.size() ? ledger.in[i] : 0; };
    auto right = no_update_lost<float>(run, "sums", expected, term, {source, cause});
    return right ? each_adds_its_own(run, ledger) : right;
  }
};

// No two work-items share a sum here.
TEST_F(AtomicFloatAdd, AddsAsFloats) {
  EXPECT_TRUE(adds({{2.5F}, {0}, {4}}, 1));
  EXPECT_TRUE(adds({{1.5F, -2, 0.25F}, {2, 0, 3}, {1, 7, 0, -4}}, 4));
  for (const float limit : {1e-6F, 10.F, 1e12F, kNearlyZero}) {
    Ledger ledger{random_vector(13, -limit, limit), std::vector<int>(13),
                  random_vector(13, -limit, limit)};
    std::iota(ledger.keys.rbegin(), ledger.keys.rend(), 0);
    EXPECT_TRUE(adds<Sum>(ledger, 5));
  }
}

TEST_F(AtomicFloatAdd, TriesAgainWhenAnotherGetsInFirst) {
  EXPECT_TRUE(adds({{1.5F, 4}, {0, 0}, {10}}, 2));
  EXPECT_TRUE(adds({{1.5F, 4, -2, 0.25F, 8, 3}, {0, 1, 0, 0, 1, 2}, {10, 0, 20}}, 4));
  EXPECT_TRUE(adds<Sum>({random_vector(23), random_vector<int>(23, 0, 1), random_vector(2)}, 7));
  for (const int n : cases({67}, {100'003})) EXPECT_TRUE(adds(whole_numbers(n, 3), 32));
  // A sum that passes through 0 and ends there, also with each work-item in a group of its own.
  for (const int group : {4, 1})
    EXPECT_TRUE(adds({{-3, 2, -2, 5, -5, 0}, std::vector<int>(6), {3}}, group));
}

// In the tracer, work-item 0 is overtaken by each of the 255 others in turn.
TEST_F(AtomicFloatAdd, NeverGivesUp) {
  EXPECT_TRUE(adds({std::vector<float>(256, 0.5F), std::vector<int>(256), {1}}, 256));
}

// -0 equals +0 as a float, but not to atomic_cmpxchg. Adding +0 turns the one into the other.
TEST_F(AtomicFloatAdd, TellsTheTwoZerosApart) {
  EXPECT_TRUE(adds({{5, 0}, {0, 0}, {-0.F}}, 2, ", a sum that starts at -0.0f"));
}

}  // namespace
}  // namespace workbook::check::atomics
