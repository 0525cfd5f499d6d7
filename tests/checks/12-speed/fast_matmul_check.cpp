#include "fast_matmul.hpp"

#include "check/check.hpp"
#include "fast.hpp"

namespace workbook::check::speed {
namespace {

// A group computes its whole tile however small the matrices are, so there are few small cases.
class FastMatmul : public Check {
 protected:
  struct Sizes {
    int m = 0;
    int n = 0;
    int k = 0;
  };

  // Of the terms from `first` up to `end`.
  static Sum dot(const Grid<float>& a, const Grid<float>& b, Index at, int first, int end) {
    const float* row = &a(0, at.y);
    const float* column = &b(at.x, 0);
    const std::ptrdiff_t n = b.shape.width;
    Sum sum;
    for (int i = first; i < end; ++i) sum += double{row[i]} * column[i * n];
    return sum;
  }

  static std::string terms_of(const Grid<float>& a, const Grid<float>& b, Index at) {
    constexpr int kShown = 6;
    std::string text = fmt::format("row {} of a times column {} of b:", at.y, at.x);
    for (int i = 0; i < std::min(a.width(), kShown); ++i)
      text += fmt::format("{} {:g}·{:g}", i > 0 ? " +" : "", a(i, at.y), b(at.x, i));
    return a.width() > kShown ? fmt::format("{} + {} more", text, a.width() - kShown) : text;
  }

  static std::string cause_of(const Grid<float>& a, const Grid<float>& b, const Grid<float>& c,
                              const std::vector<Index>& wrong) {
    const int k = a.width();
    const auto has_only = [&](int first, int end) {
      return std::all_of(wrong.begin(), wrong.end(),
                         [&](Index at) { return c(at) == dot(a, b, at, first, end).value; });
    };
    if (has_only(0, 0)) return "Every wrong output is 0. Does the loop take a step if k is small?";
    for (int cut = 1; cut < k; ++cut) {
      if (has_only(0, cut)) {
        return fmt::format(
            "Every wrong output has only its first {} terms. Take a last step along k, with zeros "
            "where it extends beyond k.",
            cut);
      }
      if (has_only(cut, k)) {
        return fmt::format(
            "Every wrong output lacks its first {} terms. The sums must be kept from one step "
            "along k to the next.",
            cut);
      }
    }
    return cause_at_the_end(wrong, c.shape);
  }

  static testing::AssertionResult multiplies(const Grid<float>& a, const Grid<float>& b) {
    const Sizes sizes{a.height(), b.width(), a.width()};
    describe("m = {}, n = {}, k = {}", sizes.m, sizes.n, sizes.k);
    Grid<Sum> expected({sizes.n, sizes.m});
    for (int y = 0; y < sizes.m; ++y) {
      for (int x = 0; x < sizes.n; ++x) expected(x, y) = dot(a, b, {x, y}, 0, sizes.k);
    }
    const Grid<float> c =
        run_answer("fast_matmul", {input("a", a), input("b", b), output("c", expected.shape)},
                   [&](cl::CommandQueue& queue, const cl::Program& program, const Buffers& of) {
                     fast_matmul(queue, program, of[0], of[1], of[2], sizes.m, sizes.n, sizes.k);
                   })
            .result("c");
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"a", {0, at.y}, {sizes.k, 1}}, {"b", {at.x, 0}, {1, sizes.k}}};
    };
    return same_grid(c, expected,
                     {[&](Index at) { return terms_of(a, b, at); },
                      [&](const auto& wrong) { return cause_of(a, b, c, wrong); }, uses});
  }

  static testing::AssertionResult multiplies(Sizes sizes) {
    const Grid<float> a = digits({sizes.k, sizes.m});
    return multiplies(a, digits({sizes.n, sizes.k}));
  }
};

TEST_F(FastMatmul, MultipliesAnySize) {
  for (const Sizes sizes : cases<Sizes>({{3, 5, 18}}, {{1, 1, 1},
                                                       {1, 140, 8},
                                                       {140, 1, 33},
                                                       {5, 70, 7},
                                                       {63, 127, 15},
                                                       {65, 33, 17},
                                                       {64, 64, 18},
                                                       {64, 66, 16},
                                                       {132, 136, 20},
                                                       {128, 132, 24},
                                                       {128, 128, 17},
                                                       {128, 129, 16},
                                                       {67, 131, 53},
                                                       {9, 37, 1031},
                                                       {4096, 1, 1},
                                                       {1, 4096, 1},
                                                       {1, 2, 4096}})) {
    EXPECT_TRUE(multiplies(sizes));
  }
  EXPECT_TRUE(multiplies({{2, 2}, {0, 0, 1, -1}}, {{2, 2}, {3, 2, 3, 5}}));
  const Grid<float> tiny = nearly_zero_grid({2, 2});
  EXPECT_TRUE(multiplies(tiny, tiny));
}

TEST_F(FastMatmul, SharesOutALargeProduct) {
  const Grid<float> a = random_grid({3, 2}, -1e6F, 1e6F);
  EXPECT_TRUE(multiplies(a, random_grid({4, 3})));
  for (const Sizes sizes : cases<Sizes>({}, {{515, 521, 3}})) {
    ASSERT_TRUE(multiplies(sizes));
    EXPECT_TRUE(shares_the_work());
  }
}

TEST_F(FastMatmul, ReusesFactorsInRegisters) {
  constexpr Sizes kSizes{64, 64, 16};
  constexpr std::size_t kMultiplyAdds = std::size_t{kSizes.m} * kSizes.n * kSizes.k;
  ASSERT_TRUE(multiplies(kSizes));
  const Counted counted(last_call().launches());
  ASSERT_TRUE(within({&trace::Bytes::loaded, 1.25, kMultiplyAdds, "multiply-add",
                      "Let a work-item keep a block of outputs in private variables. With 4 × 4 of "
                      "them, 4 floats of a and 4 of b are enough for 16 multiply-adds. A tile "
                      "alone only moves the loads to local memory."},
                     counted));
  EXPECT_TRUE(within_load_budget(
      counted, Memory::global, sizeof(float) * kMultiplyAdds / 2,
      "That is more than half a float for each multiply-add. Share tiles of a and b in local "
      "memory, or give a work-item at least 4 × 4 outputs."));
}

}  // namespace
}  // namespace workbook::check::speed
