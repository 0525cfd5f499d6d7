#include "fast_pool.hpp"

#include <limits>

#include "check/check.hpp"
#include "fast.hpp"

namespace workbook::check::speed {
namespace {

class FastPool : public Check {
 protected:
  static Grid<float> pool_on_host(const Grid<float>& in) {
    Grid<float> out({in.width() / 2, in.height() / 2});
    for (int y = 0; y < out.height(); ++y) {
      const float* top = &in(0, 2 * y);
      const float* bottom = &in(0, 2 * y + 1);
      for (int x = 0; x < out.width(); ++x, top += 2, bottom += 2)
        out(x, y) = std::max({top[0], top[1], bottom[0], bottom[1]});
    }
    return out;
  }

  static std::string cause_of(const Grid<float>& in, const Grid<float>& out,
                              const std::vector<Index>& wrong) {
    if (std::all_of(wrong.begin(), wrong.end(), [&](Index at) { return out(at) == 0; }))
      return "Every wrong output is 0. What does your maximum start from?";
    const Index first = wrong.front();
    for (int x = 0; x < in.width(); ++x) {
      const bool there = in(x, 2 * first.y) == out(first) || in(x, 2 * first.y + 1) == out(first);
      if (!there || x / 2 == first.x) continue;
      return fmt::format(
          "That value is in column {} of in, outside the window. A window's columns are an even "
          "lane and the odd one after it, and vloadN(i, p) starts at p[N * i].",
          x);
    }
    if (in.width() % 2 != 0 && first.y > 0)
      return "The first row of out is right. A dropped column is still stored in each row of in.";
    return cause_at_the_end(wrong, out.shape);
  }

  static testing::AssertionResult pools(const Grid<float>& in) {
    describe("input {}", in.shape);
    const Grid<float> expected = pool_on_host(in);
    const Grid<float> out =
        run_answer("fast_pool", {input("in", in), output("out", expected.shape)},
                   [&](cl::CommandQueue& queue, const cl::Program& program, const Buffers& of) {
                     fast_pool(queue, program, of[0], of[1], in.width(), in.height());
                   })
            .result("out");
    const auto window = [&](Index at) {
      return show_window("its window", in, {2 * at.x, 2 * at.y}, {2, 2});
    };
    const auto uses = [](Index at) {
      return std::vector<Part>{{"in", {2 * at.x, 2 * at.y}, {2, 2}}};
    };
    return same_grid(out, expected,
                     {window, [&](const auto& wrong) { return cause_of(in, out, wrong); }, uses});
  }
};

TEST_F(FastPool, PoolsAnySize) {
  constexpr float kHuge = std::numeric_limits<float>::max();
  for (const Shape shape : cases<Shape>(
           {{8, 4}, {2, 2}, {6, 4}, {5, 7}, {71, 5}},
           {{3, 3}, {2, 70}, {64, 2}, {254, 30}, {259, 37}, {514, 18}, {8192, 2}, {2, 8192}})) {
    EXPECT_TRUE(pools(random_grid(shape)));
  }
  EXPECT_TRUE(pools(random_grid({34, 2}, -10.F, -1.F)));
  EXPECT_TRUE(pools(random_grid({34, 2}, -kHuge, -kHuge / 2)));
  EXPECT_TRUE(pools(Grid<float>({34, 2})));
}

TEST_F(FastPool, SharesOutALargePicture) {
  EXPECT_TRUE(pools(random_grid({12, 6})));
  for (const Shape shape : cases<Shape>({}, {{601, 523}})) {
    ASSERT_TRUE(pools(random_grid(shape)));
    EXPECT_TRUE(shares_the_work());
  }
}

// Four single loads for each output move 36 bytes in the model. They must pass: a GPU's cache serves
// the second load of each row, and that kernel is as fast there as any.
TEST_F(FastPool, WastesFewSectors) {
  const Grid<float> in = random_grid({256, 8});
  const std::size_t outputs = in.values.size() / 4;
  ASSERT_TRUE(pools(in));
  EXPECT_TRUE(within_sector_budget(
      last_call().launches(), 40 * outputs,
      "A whole sector is moved, even if only a part of it is used. Let neighbouring work-items "
      "take neighbouring windows, or load a work-item's part of a row as one vector."));
}

}  // namespace
}  // namespace workbook::check::speed
