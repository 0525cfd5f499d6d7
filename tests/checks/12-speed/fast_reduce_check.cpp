#include "fast_reduce.hpp"

#include <numeric>

#include "check/check.hpp"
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
          "That is the sum of the first {} values alone. Who adds those that fill no whole vector "
          "or group?",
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
};

TEST_F(FastReduce, SumsAnyLength) {
  for (const int n : cases({11, 1, 2, 4, 263}, {255, 256, 1'023, 1'025, 4'099, 16'387, 65'537}))
    EXPECT_TRUE(sums(n));
  const std::vector<float> in = random_vector(70, -1e6F, 1e6F);
  Sum expected;
  for (const float value : in) expected += value;
  EXPECT_TRUE(same_grid(sum_on_device(in), Grid<Sum>({1}, expected)));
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
  EXPECT_TRUE(within_sector_budget(
      counted, sizeof(float) * kCounted * 3 / 2,
      "A sector moves whole, however little of it is used. Let neighbouring work-items load "
      "neighbouring elements, or let each load 8 floats or more as one vector."));
}

}  // namespace
}  // namespace workbook::check::speed
