#include "fast_transpose.hpp"

#include <numeric>

#include "check/check.hpp"
#include "fast.hpp"

namespace workbook::check::speed {
namespace {

class FastTranspose : public Check {
 protected:
  // The input counts 1, 2, 3, …, so that each output shows where it came from.
  static std::string source_of(const Grid<float>& in, float found, Index at) {
    std::string text = fmt::format("it should come from in[{}][{}]", at.x, at.y);
    const auto index = std::find(in.values.begin(), in.values.end(), found) - in.values.begin();
    if (index == in.shape.count()) return text;
    return fmt::format("{}, and has the value of in[{}][{}]", text, index / in.width(),
                       index % in.width());
  }

  static testing::AssertionResult transposes(const Grid<float>& in) {
    describe("input {}", in.shape);
    Grid<float> expected({in.height(), in.width()});
    for (int y = 0; y < in.height(); ++y) {
      for (int x = 0; x < in.width(); ++x) expected(y, x) = in(x, y);
    }
    const Grid<float> out =
        run_answer("fast_transpose", {input("in", in), output("out", expected.shape)},
                   [&](cl::CommandQueue& queue, const cl::Program& program, const Buffers& of) {
                     fast_transpose(queue, program, of[0], of[1], in.width(), in.height());
                   })
            .result("out");
    const auto cause = [&](const std::vector<Index>& wrong) {
      return out.values == in.values
                 ? "out is a plain copy of in. What goes into a tile as a row must leave it as a "
                   "column."
                 : cause_at_the_end(wrong, out.shape);
    };
    const auto uses = [](Index at) { return std::vector<Part>{{"in", {at.y, at.x}}}; };
    return same_grid(out, expected,
                     {[&](Index at) { return source_of(in, out(at), at); }, cause, uses});
  }

  static Grid<float> numbered(Shape shape) {
    Grid<float> grid(shape);
    std::iota(grid.values.begin(), grid.values.end(), 1.F);
    return grid;
  }
};

// Whole tiles also come with rows that are aligned for a vector in only one of in and out.
TEST_F(FastTranspose, TransposesAnySize) {
  for (const Shape shape : cases<Shape>({{4, 4}, {5, 3}, {67, 18}}, {{1, 1},
                                                                     {1, 70},
                                                                     {70, 1},
                                                                     {18, 67},
                                                                     {127, 63},
                                                                     {65, 129},
                                                                     {128, 192},
                                                                     {128, 70},
                                                                     {70, 128},
                                                                     {68, 76},
                                                                     {8192, 2},
                                                                     {2, 8192}})) {
    EXPECT_TRUE(transposes(numbered(shape)));
  }
  EXPECT_TRUE(transposes(Grid<float>({3, 2})));
}

TEST_F(FastTranspose, SharesOutALargeMatrix) {
  EXPECT_TRUE(transposes(random_grid({2, 7}, -1e6F, 1e6F)));
  for (const Shape shape : cases<Shape>({}, {{3079, 101}})) {
    ASSERT_TRUE(transposes(numbered(shape)));
    EXPECT_TRUE(shares_the_work());
  }
}

TEST_F(FastTranspose, MovesWholeSectorsWithoutBankConflicts) {
  const Grid<float> in = numbered({64, 64});
  ASSERT_TRUE(transposes(in));
  const Counted counted(last_call().launches());
  const std::size_t needed = 2 * sizeof(float) * in.values.size();
  ASSERT_TRUE(within_sector_budget(
      counted, needed * 5 / 4,
      "Read along the rows of in, and write along the rows of out. In between, transpose a tile: a "
      "group's in local memory, or a work-item's in vectors of 8 floats or more."));
  EXPECT_TRUE(free_of_bank_conflicts(
      counted, 2,
      "A column of the tile lies in only a few banks. Make each of its rows one float longer."));
}

}  // namespace
}  // namespace workbook::check::speed
