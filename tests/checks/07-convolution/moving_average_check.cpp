#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

class MovingAverage : public Check {
 protected:
  // Each window's sum, divided by `divisor(i)`.
  template <typename Divisor>
  static Grid<Sum> divided_sums(const Grid<float>& in, int radius, Border border,
                                const Divisor& divisor) {
    const Grid<Sum> sums = correlate(in, Grid<float>({2 * radius + 1}, 1), border);
    return tabulate(in.shape, [&](int i, int /*y*/) { return sums(i).times(1.0 / divisor(i)); });
  }

  static std::vector<Theory> theories(const Grid<float>& in, int radius) {
    const auto all = [&](int /*i*/) { return 2 * radius + 1; };
    const auto inside = [&](int i) {
      return std::min(i + radius, in.width() - 1) - std::max(i - radius, 0) + 1;
    };
    return {{divided_sums(in, radius, Border::zeros, all),
             "Every output is what you would get with zeros beyond the ends. Here the value at "
             "each end repeats."},
            {divided_sums(in, radius, Border::zeros, inside),
             "Every output is what you would get with a window that shrinks at the ends. Here it "
             "keeps its size, and the value at each end repeats."},
            {divided_sums(in, radius, Border::clamped, [](int /*i*/) { return 1; }),
             "Every output is its window's sum. An average divides that by the number of values."},
            {divided_sums(in, radius, Border::clamped, [&](int /*i*/) { return 2 * radius; }),
             "Every output is its window's sum divided by 2 * radius. The centre counts too."}};
  }

  static testing::AssertionResult averages(const Grid<float>& in, int radius, int group) {
    describe("n = {}, radius {}", in.width(), radius);
    const cl::Kernel kernel =
        answer_kernel("moving_average", "moving_average",
                      "global const float* in, global float* out, int n, int radius");
    const Grid<float> actual =
        launch(kernel, {in.shape, {group}},
               {input("in", in), output_each("out", in.shape), value(in.width()), value(radius)})
            .result("out");
    const int side = 2 * radius + 1;
    const auto values = [&](Index at) {
      return show("its window", window(in, at, {side}, Border::clamped));
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return diagnose(actual, theories(in, radius));
    };
    const auto uses = [&](Index at) { return std::vector<Part>{{"in", {at.x - radius}, {side}}}; };
    return same_grid(actual,
                     divided_sums(in, radius, Border::clamped, [&](int /*i*/) { return side; }),
                     {values, cause, uses});
  }
};

TEST_F(MovingAverage, AveragesThreeNeighbours) {
  EXPECT_TRUE(averages(Grid<float>({6}, {3, 6, 0, 9, -3, 12}), 1, 2));
  EXPECT_TRUE(averages(random_grid({32}), 1, 8));
  EXPECT_TRUE(averages(large_values({16}), 1, 8));
  for (const Grid<float>& in : grids_with_zeros({32})) EXPECT_TRUE(averages(in, 1, 8));
}

TEST_F(MovingAverage, TakesAnyRadius) {
  for (const int radius : {0, 2, 3, 8}) EXPECT_TRUE(averages(random_grid({20}), radius, 4));
  for (const int radius : cases({50}, {5, 16, 31})) {
    EXPECT_TRUE(averages(random_grid({56}), radius, 4));
  }
  // A formula whose terms cancel loses the small values beside a large one.
  Grid<float> spikes = random_grid({4}, 0.1F, 1.F);
  for (const float spike : {987'654.3F, -765'432.1F, 543'210.9F}) {
    spikes.values[1] = spike;
    EXPECT_TRUE(averages(spikes, 50, 4));
  }
  for (const int group : cases({}, {1, 256})) EXPECT_TRUE(averages(random_grid({300}), 50, group));
}

TEST_F(MovingAverage, RepeatsTheEndsOfAShortArray) {
  for (const int n : {3, 2, 1}) EXPECT_TRUE(averages(random_grid({n}), 4, 1));
  for (const int n : cases({}, {1, 7})) EXPECT_TRUE(averages(random_grid({n}), 50, 4));
}

TEST_F(MovingAverage, WorksWithAnyLengthAndGroupSize) {
  for (const int n : cases({1, 13, 67}, {100'003})) {
    for (const int group : cases({4, 7, 64}, {256})) {
      EXPECT_TRUE(averages(random_grid({n}), 2, group));
    }
  }
}

TEST_F(MovingAverage, OnAPhotograph) {
  EXPECT_TRUE(averages(as_one_row(photograph()), 4, 32));
}

}  // namespace
}  // namespace workbook::check::convolution
