#include "fast_reduce.hpp"

#include <numeric>

#include "check/check.hpp"
#include "check/session.hpp"
#include "fast.hpp"

namespace workbook::check::speed {
namespace {

class FastReduce : public Check {
 protected:
  static constexpr int kCounted = 8192;

  static std::string cause_of(float actual, const std::vector<float>& in) {
    const auto n = static_cast<int>(in.size());
    for (int step = 2; step < n; step *= 2) {
      const int whole = n / step * step;
      if (whole == n || actual != std::accumulate(in.begin(), in.begin() + whole, 0.F)) continue;
      return fmt::format(
          "That is the sum of the first {} values alone. Which work-item adds the values that do "
          "not fill a whole vector or group?",
          whole);
    }
    return "";
  }

  static Grid<float> sum_on_device(const std::vector<float>& in) {
    const auto n = static_cast<int>(in.size());
    describe("n = {}", n);
    return run_answer("fast_reduce", {input("in", in), output("scratch", {n}), output("sum", {1})},
                      [&](cl::CommandQueue& queue, const cl::Program& program, const Buffers& of) {
                        fast_reduce(queue, program, of[0], of[1], of[2], n);
                      })
        .result("sum");
  }

  // Exactly, since a tolerance would hide one lost value among many.
  static testing::AssertionResult sums(int n) {
    const std::vector<float> in = digits({n}).values;
    const Grid<float> sum = sum_on_device(in);
    return same_grid(sum, Grid<float>({1}, std::accumulate(in.begin(), in.end(), 0.F)),
                     {.cause = [&](const auto& /*wrong*/) { return cause_of(sum(0), in); }});
  }

  // The usual advice is to test the index, which would only leave elements out.
  static void ask_about_overflow(Finding& finding) {
    if (finding.rule != "negative-index-read") return;
    finding.message = fmt::format(
        "{} reads {}\n"
        "An int holds at most 2,147,483,647, and a larger product usually becomes negative. With "
        "this n, does an intermediate result of the index get larger than that? Then compute it in "
        "long.",
        finding.field("who"), finding.field("element"));
  }

  // With values of 1 and -1, every partial sum is exact. The buffers are not guarded, since that
  // takes several copies of each. The tracer still checks every access.
  static testing::AssertionResult sums_the_longest(int n) {
    describe("n = {}, the largest that the task allows", n);
    std::vector<float> in(1009);
    for (float& value : in) value = random_int(0, 3) == 0 ? -1.F : 1.F;
    const int period = static_cast<int>(in.size());
    const int rounds = n / period;
    const float expected = static_cast<float>(rounds) * std::accumulate(in.begin(), in.end(), 0.F) +
                           std::accumulate(in.begin(), in.begin() + n % period, 0.F);
    in.resize(n);
    for (int done = period; done < n; done *= 2)
      std::copy_n(in.begin(), std::min(done, n - done), in.begin() + done);

    reword_findings(ask_about_overflow);
    const cl::Program program = answer_program("fast_reduce");
    cl::CommandQueue queue = make_queue();
    const cl::Buffer values = buffer_of(in, CL_MEM_READ_ONLY);
    const cl::Buffer scratch = buffer_of(in);
    const cl::Buffer sum(context(), CL_MEM_READ_WRITE, sizeof(float));
    call([&] { fast_reduce(queue, program, values, scratch, sum, n); });
    queue.finish();
    require_only_launches("fast_reduce");
    return same_values("sum", contents_of(queue, sum), std::vector{expected},
                       {.cause = [](const std::vector<Index>& /*wrong*/) {
                         return "If shorter arrays are right: does a product overflow an int, or "
                                "are there more partial sums than your last launch adds up?";
                       }});
  }
};

TEST_F(FastReduce, SumsAnyLength) {
  for (const int n : cases({11, 1, 2, 4, 263}, {255, 256, 1'023, 1'025, 4'099, 16'387, 65'537}))
    EXPECT_TRUE(sums(n));
  const std::vector<float> in = random_vector(70, -1e6F, 1e6F);
  Sum expected;
  for (const float value : in) expected += value;
  EXPECT_TRUE(same_grid(sum_on_device(in), Grid<Sum>({1}, expected)));
  for (const std::vector<float>& zero : {std::vector<float>(5), {3, -1, -2}})
    EXPECT_TRUE(same_grid(sum_on_device(zero), Grid<float>({1})));
  const std::vector<float> tiny{kNearlyZero, 2 * kNearlyZero, 0, kNearlyZero, 4 * kNearlyZero};
  EXPECT_TRUE(same_grid(sum_on_device(tiny), Grid<Sum>({1}, Sum{} += 8 * kNearlyZero)));
}

TEST_F(FastReduce, SharesOutALongArray) {
  EXPECT_TRUE(sums(37));
  for (const int n : cases({}, {300'007})) {
    ASSERT_TRUE(sums(n));
    EXPECT_TRUE(shares_the_work());
  }
}

TEST_F(FastReduce, AddsInRegistersFromWholeSectors) {
  ASSERT_TRUE(sums(kCounted));
  const Counted counted(last_call().launches());
  ASSERT_TRUE(within({&trace::Bytes::stored, 0.25, kCounted, "element",
                      "A tree stores two floats for each of its work-items. Launch fewer of them, "
                      "and let each add up many elements in a private variable first."},
                     counted));
  ASSERT_TRUE(within_sector_budget(
      counted, sizeof(float) * kCounted * 3 / 2,
      "A whole sector is moved, even if only a part of it is used. Let neighbouring work-items "
      "load neighbouring elements, or let each load 8 floats or more as one vector."));
  // The longest comes last: a kernel that misses a budget, or whose groups repeat each other's work,
  // would take too long on it.
  for (const int n : cases({}, {100'003})) ASSERT_TRUE(sums(n));
  for (const int n : cases({}, {1 << 24})) EXPECT_TRUE(sums_the_longest(n));
}

}  // namespace
}  // namespace workbook::check::speed
