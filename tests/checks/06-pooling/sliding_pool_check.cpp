#include "check/check.hpp"
#include "pooling.hpp"

namespace workbook::check {
namespace {

class SlidingPool : public Check {
 protected:
  struct Case {
    int n = 0;
    int radius = 0;
    int group = 0;

    [[nodiscard]] int tile() const { return group + 2 * radius; }
  };

  // On a slope every maximum lies at the very end of its window, which random values seldom test.
  // All values are negative, so that a zero from beyond the ends would win.
  static Grid<float> slope(int n, bool rising) {
    Grid<float> grid(Shape{n});
    for (int i = 0; i < n; ++i) grid(i) = static_cast<float>(rising ? i - n : -1 - i);
    return grid;
  }

  static Grid<float> pool_on_host(const Grid<float>& in, int radius) {
    Grid<float> out(in.shape);
    for (int i = 0; i < in.width(); ++i) {
      out(i) = *std::max_element(in.values.begin() + std::max(i - radius, 0),
                                 in.values.begin() + std::min(i + radius + 1, in.width()));
    }
    return out;
  }

  static Launched pool_on_device(const Grid<float>& in, const Case& terms) {
    describe("n = {}, radius {}", terms.n, terms.radius);
    const cl::Kernel kernel = answer_kernel(
        "sliding_pool", "sliding_pool",
        "global const float* in, global float* out, int n, int radius, local float* tile");
    return launch(kernel, {{terms.n}, {terms.group}},
                  {input("in", in), output_each("out", in.shape), value(terms.n),
                   value(terms.radius), local(terms.tile())});
  }

  static std::string show_source(const Grid<float>& in, int radius, int i) {
    constexpr int kMostShown = 9;
    const int first = std::max(i - radius, 0);
    const int count = std::min(i + radius + 1, in.width()) - first;
    const std::string label = fmt::format("its window, in[{}] to in[{}]", first, first + count - 1);
    if (count <= kMostShown) return show_window(label, in, {first}, {count});
    const auto start = in.values.begin() + first;
    return fmt::format("{}, is largest at in[{}]", label,
                       std::max_element(start, start + count) - in.values.begin());
  }

  static testing::AssertionResult is_pooled(const Launched& launched, const Grid<float>& in,
                                            const Case& terms) {
    const Grid<float> actual = launched.result("out");
    const Grid<float> expected = pool_on_host(in, terms.radius);
    const auto window = [&](Index at) { return show_source(in, terms.radius, at.x); };
    const auto is_zero_at_an_end = [&](Index at) {
      return (at.x < terms.radius || at.x + terms.radius >= terms.n) && actual(at) == 0 &&
             expected(at) < 0;
    };
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      const bool too_high = pooling::starts_from(actual(wrong.front()), in, actual, expected);
      if (too_high) {
        return "Every wrong output has an all-negative window. What does your maximum start from, "
               "and what does the tile hold beyond the ends of `in`?";
      }
      return std::all_of(wrong.begin(), wrong.end(), is_zero_at_an_end)
                 ? "Every wrong output is 0, and its window reaches beyond an end of `in`. What "
                   "does the tile hold there?"
                 : "";
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"in", {at.x - terms.radius}, {2 * terms.radius + 1}}};
    };
    return same_grid(actual, expected, {window, cause, uses});
  }

  static testing::AssertionResult pools(const Grid<float>& in, const Case& terms) {
    return is_pooled(pool_on_device(in, terms), in, terms);
  }

  static testing::AssertionResult pools_slopes_and_noise(const Case& terms) {
    for (const bool rising : {true, false}) {
      if (auto result = pools(slope(terms.n, rising), terms); !result) return result;
    }
    return pools(random_grid({terms.n}), terms);
  }
};

// A case is n, the radius and the group's size.

TEST_F(SlidingPool, SeesAcrossTheEdgesOfGroups) {
  using pooling::kHuge;
  for (const Case& terms : cases<Case>({{8, 1, 4}, {4, 0, 2}, {24, 3, 8}}, {{4096, 7, 64}})) {
    EXPECT_TRUE(pools_slopes_and_noise(terms));
  }
  EXPECT_TRUE(pools(pooling::grid_with_ties({12}), {12, 1, 4}));
  EXPECT_TRUE(pools(random_grid({8}, -kHuge, kHuge), {8, 1, 4}));
  EXPECT_TRUE(pools(Grid<float>({8}, -kHuge), {8, 1, 4}));
  for (const Grid<float>& in : grids_with_zeros({12})) EXPECT_TRUE(pools(in, {12, 1, 4}));
}

TEST_F(SlidingPool, WorksWithAnyLengthAndGroupSize) {
  for (const Case& terms : cases<Case>({{5, 1, 4}, {1, 1, 4}, {11, 2, 4}, {23, 3, 7}, {3, 1, 1}},
                                       {{1009, 100, 256}, {100'003, 5, 128}})) {
    EXPECT_TRUE(pools_slopes_and_noise(terms));
  }
}

TEST_F(SlidingPool, LoadsAHaloWiderThanTheGroup) {
  for (const Case& terms : cases<Case>({{8, 3, 2}, {12, 4, 4}, {22, 10, 3}, {3, 5, 4}},
                                       {{1009, 100, 16}, {211, 37, 1}, {103, 100, 1}})) {
    EXPECT_TRUE(pools_slopes_and_noise(terms));
  }
  EXPECT_TRUE(pools(random_grid({3}), {3, 100, 256}));
}

TEST_F(SlidingPool, StaysWithinTheReadBudget) {
  for (const Case& terms :
       cases<Case>({{12, 1, 4}, {7, 0, 3}, {31, 3, 8}, {23, 7, 3}, {190, 2, 64}},
                   {{7, 2, 1}, {41, 100, 16}, {300, 9, 256}})) {
    const Grid<float> in = random_grid({terms.n});
    const Launched launched = pool_on_device(in, terms);
    ASSERT_TRUE(is_pooled(launched, in, terms));
    EXPECT_TRUE(within_read_budget(launched, "in", terms.tile()));
  }
}

TEST_F(SlidingPool, OnAPhotograph) {
  const Grid<float> row = as_one_row(photograph());
  EXPECT_TRUE(pools(row, {row.width(), 3, 32}));
}

}  // namespace
}  // namespace workbook::check
