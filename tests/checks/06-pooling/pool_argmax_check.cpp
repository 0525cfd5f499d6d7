#include <cfloat>

#include "check/check.hpp"
#include "pooling.hpp"

namespace workbook::check {
namespace {

class PoolArgmax : public Check {
 protected:
  static Grid<int> argmax_on_host(const Grid<float>& in, int window) {
    Grid<int> argmax({in.width() / window, in.height() / window});
    for (int y = 0; y < argmax.height(); ++y) {
      for (int x = 0; x < argmax.width(); ++x) {
        const Index winner = pooling::winner_of_block(in, {x, y}, window);
        argmax(x, y) = winner.y * in.width() + winner.x;
      }
    }
    return argmax;
  }

  static Launched pool_on_device(const Grid<float>& in, int window, Shape group) {
    const cl::Kernel kernel =
        answer_kernel("pool_argmax", "pool_argmax",
                      "global const float* in, global float* out, "
                      "global int* argmax, int width, int height, int window");
    const Shape pooled{in.width() / window, in.height() / window};
    return launch(kernel, {pooled, group},
                  {input("in", in), output_each("out", pooled), output_each<int>("argmax", pooled),
                   value(in.width()), value(in.height()), value(window)});
  }

  static std::string cause_of(const Grid<float>& in, int window, const Grid<int>& actual,
                              const std::vector<Index>& wrong) {
    const auto is_a_tie = [&](Index at) {
      if (actual(at) < 0 || actual(at) >= in.shape.count()) return false;
      const Index named{actual(at) % in.width(), actual(at) / in.width()};
      return named.x / window == at.x && named.y / window == at.y &&
             in(named) == in(pooling::winner_of_block(in, at, window));
    };
    const auto counts_in_window = [&](Index at) {
      const Index winner = pooling::winner_of_block(in, at, window);
      return actual(at) == winner.y % window * window + winner.x % window;
    };
    const auto first_wins = [&](Index at) {
      const Index winner = pooling::winner_of_block(in, at, window);
      return winner.x % window == 0 && winner.y % window == 0;
    };
    if (std::all_of(wrong.begin(), wrong.end(), is_a_tie)) {
      return "Both places hold the window's largest value. In a tie, the lowest index must win.";
    }
    if (std::all_of(wrong.begin(), wrong.end(), first_wins)) {
      return "Wherever the index is wrong, no value is greater than the window's first value. What "
             "does your index start from?";
    }
    if (wrong.size() > 1 && std::all_of(wrong.begin(), wrong.end(), counts_in_window)) {
      return "Every wrong index is a position within its window. It must be an index into `in`.";
    }
    return "";
  }

  static testing::AssertionResult pools(const Grid<float>& in, int window, Shape group) {
    describe("input {}, window {}", in.shape, window);
    const Launched launched = pool_on_device(in, window, group);
    const auto block = [&](Index at) {
      return fmt::format("{}\nit starts at in[{}]", pooling::show_block(in, at, window),
                         (at.y * in.width() + at.x) * window);
    };

    const Grid<float> out = launched.result("out");
    const Grid<float> expected = pooling::pool_blocks(in, window);
    const auto value_cause = [&](const std::vector<Index>& wrong) {
      return pooling::cause_in_blocks(in, out, expected, wrong);
    };
    const auto uses = [&](Index at) { return pooling::block_of(at, window); };
    if (auto values = same_grid(out, expected, {block, value_cause, uses}); !values) return values;

    const Grid<int> argmax = launched.result<int>("argmax");
    const auto index_cause = [&](const std::vector<Index>& wrong) {
      return cause_of(in, window, argmax, wrong);
    };
    return same_grid(argmax, argmax_on_host(in, window), {block, index_cause, uses});
  }
};

TEST_F(PoolArgmax, FindsTheLargestValueAndItsIndex) {
  EXPECT_TRUE(pools(pooling::grid_without_ties({6, 4}), 2, {1, 1}));
  EXPECT_TRUE(pools(pooling::grid_without_ties({3, 2}), 1, {1, 1}));
  EXPECT_TRUE(pools(pooling::grid_without_ties({9, 12}), 3, {1, 1}));
  EXPECT_TRUE(pools(pooling::grid_without_ties({27, 18}), 9, {1, 1}));
  if (runs_large_cases()) {
    EXPECT_TRUE(pools(pooling::grid_without_ties({640, 200}), 4, {1, 1}));
    for (const int window : {5, 6, 8})
      EXPECT_TRUE(pools(pooling::grid_without_ties({9, 640}), window, {1, 1}));
  }
}

TEST_F(PoolArgmax, GivesATieToTheLowestIndex) {
  EXPECT_TRUE(pools(Grid<float>({2, 2}, std::vector<float>{1, 5, 5, 3}), 2, {1, 1}));
  EXPECT_TRUE(pools(pooling::every_tie(), 2, {1, 1}));
  for (const int window : {3, 4, 7, 9}) {
    EXPECT_TRUE(pools(pooling::grid_with_ties({3 * window + 2, 4 * window}), window, {1, 1}));
  }
  // Floats that lie next to each other are no tie.
  Grid<float> close = pooling::grid_with_ties({9, 6});
  for (float& value : close.values) value = 1.5F + value * FLT_EPSILON;
  EXPECT_TRUE(pools(close, 3, {1, 1}));
}

TEST_F(PoolArgmax, KeepsNegativeTinyAndHugeValues) {
  using pooling::kHuge;
  EXPECT_TRUE(pools(random_grid({4, 4}, -10.F, -1.F), 2, {2, 2}));
  Grid<float> tiny({6, 6});
  for (float& value : tiny.values) value = static_cast<float>(random_int(-20, 20)) * FLT_MIN;
  EXPECT_TRUE(pools(tiny, 3, {2, 2}));
  EXPECT_TRUE(pools(random_grid({4, 4}, -kHuge, kHuge), 2, {2, 2}));
  EXPECT_TRUE(pools(Grid<float>({4, 4}, -kHuge), 2, {2, 2}));
  for (const Grid<float>& in : grids_with_zeros({4, 4})) EXPECT_TRUE(pools(in, 2, {2, 2}));
}

TEST_F(PoolArgmax, WorksWithAnyShapeAndGroupSize) {
  EXPECT_TRUE(pools(pooling::grid_with_leftovers({5, 3}, 2), 2, {4, 4}));
  EXPECT_TRUE(pools(pooling::grid_without_ties({3, 2}), 1, {4, 4}));
  for (const Shape group : cases<Shape>({{8, 4}, {1, 7}, {5, 3}}, {{16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(pools(pooling::grid_with_leftovers({20, 25}, 3), 3, group));
  }
  if (runs_large_cases()) {
    EXPECT_TRUE(pools(pooling::grid_with_leftovers({307, 211}, 9), 9, {8, 8}));
  }
}

TEST_F(PoolArgmax, OnAPhotograph) {
  EXPECT_TRUE(pools(photograph(), 4, {8, 8}));
}

}  // namespace
}  // namespace workbook::check
