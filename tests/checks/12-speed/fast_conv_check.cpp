#include "fast_conv.hpp"

#include <cmath>

#include "check/check.hpp"
#include "fast.hpp"

namespace workbook::check::speed {
namespace {

class FastConv : public Check {
 protected:
  static constexpr int kSide = 5;
  static constexpr int kRadius = kSide / 2;

  // With a rim of zeros, so that the window of output (x, y) has its corner at (x, y).
  static Grid<float> padded(const Grid<float>& in) {
    Grid<float> wider({in.width() + 2 * kRadius, in.height() + 2 * kRadius});
    for (int y = 0; y < in.height(); ++y)
      std::copy_n(&in(0, y), in.width(), &wider(kRadius, y + kRadius));
    return wider;
  }

  static Grid<Sum> correlate(const Grid<float>& in, const Grid<float>& filter) {
    const Grid<float> wider = padded(in);
    const int stride = wider.width();
    const float* weights = filter.values.data();
    Grid<Sum> out(in.shape);
    for (int y = 0; y < in.height(); ++y) {
      const float* row = &wider(0, y);
      Sum* sums = &out(0, y);
      // Checks are not optimised, so the inner loops of the large cases make no call.
      for (int x = 0; x < stride - 2 * kRadius; ++x) {
        for (int tap = 0; tap < kSide * kSide; ++tap) {
          const double term = double{weights[tap]} * row[tap / kSide * stride + x + tap % kSide];
          sums[x].value += term;
          sums[x].magnitude += term < 0 ? -term : term;
        }
      }
    }
    return out;
  }

  static std::string cause_of(const Grid<float>& in, const Grid<float>& filter,
                              const Grid<float>& out, const std::vector<Index>& wrong) {
    const auto fits = [&](const Grid<float>& other) {
      return std::equal(out.values.begin(), out.values.end(), correlate(in, other).values.begin(),
                        [](float found, Sum sum) { return found == sum.value; });
    };
    if (fits({filter.shape, std::vector(filter.values.rbegin(), filter.values.rend())}))
      return "Every output is what you would get with the filter flipped. filter[0] is multiplied "
             "by the window's top left pixel.";
    Grid<float> turned = filter;
    for (int tap = 0; tap < kSide * kSide; ++tap)
      turned.values[tap] = filter(tap / kSide, tap % kSide);
    if (fits(turned))
      return "Every output is what you would get with the filter transposed. It is stored row by "
             "row.";
    const auto at_a_side = [&](Index at) { return at.x < kRadius || at.x >= in.width() - kRadius; };
    if (in.width() > 2 * kRadius && std::all_of(wrong.begin(), wrong.end(), at_a_side)) {
      return "Only windows that extend beyond the left or the right edge are wrong. What lies "
             "there counts as 0, though in memory a row is followed directly by the next.";
    }
    return cause_at_the_end(wrong, out.shape);
  }

  static testing::AssertionResult convolves(const Grid<float>& in, const Grid<float>& filter) {
    describe("input {}", in.shape);
    const Grid<float> out =
        run_answer("fast_conv", {input("in", in), input("filter", filter), output("out", in.shape)},
                   [&](cl::CommandQueue& queue, const cl::Program& program, const Buffers& of) {
                     fast_conv(queue, program, of[0], of[1], of[2], in.width(), in.height());
                   })
            .result("out");
    const auto terms = [&](Index at) {
      return show_window("its window", padded(in), at, filter.shape) + "\n" +
             show_window("the filter", filter, {}, filter.shape);
    };
    const auto uses = [&](Index at) {
      const int radius = filter.width() / 2;
      return std::vector<Part>{{"in", {at.x - radius, at.y - radius}, filter.shape}};
    };
    return same_grid(
        out, correlate(in, filter),
        {terms, [&](const auto& wrong) { return cause_of(in, filter, out, wrong); }, uses});
  }

  static testing::AssertionResult convolves(Shape shape) {
    return convolves(digits(shape), digits({kSide, kSide}));
  }
};

TEST_F(FastConv, ConvolvesAnySize) {
  for (const Shape shape :
       cases<Shape>({{8, 4}, {1, 1}, {7, 3}, {22, 19}, {12, 20}}, {{1, 40},
                                                                   {40, 1},
                                                                   {37, 23},
                                                                   {127, 31},
                                                                   {132, 35},
                                                                   {131, 67},
                                                                   {256, 64},
                                                                   {8192, 1},
                                                                   {1, 8192}})) {
    EXPECT_TRUE(convolves(shape));
  }
  // A test for a block that is clear of the edges may be wrong for only one remainder of a side.
  for (const int side : cases({}, {28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39})) {
    EXPECT_TRUE(convolves({48, side}));
    EXPECT_TRUE(convolves({side + 32, 20}));
  }
  EXPECT_TRUE(convolves(Grid<float>({8, 3}), digits({kSide, kSide})));
  const Grid<float> tiny = nearly_zero_grid({8, 3});
  EXPECT_TRUE(convolves(tiny, nearly_zero_grid({kSide, kSide})));
}

TEST_F(FastConv, SharesOutALargePicture) {
  EXPECT_TRUE(convolves(random_grid({3, 5}, -1e6F, 1e6F), random_grid({kSide, kSide})));
  for (const Shape shape : cases<Shape>({}, {{523, 301}})) {
    ASSERT_TRUE(convolves(shape));
    EXPECT_TRUE(shares_the_work());
  }
}

TEST_F(FastConv, ReusesPixelsInRegisters) {
  constexpr Shape kPicture{64, 16};
  const std::size_t outputs = kPicture.count();
  ASSERT_TRUE(convolves(kPicture));
  const Counted counted(last_call().launches());
  ASSERT_TRUE(within({&trace::Bytes::loaded, 10, outputs, "output",
                      "Windows overlap. Let a work-item compute several outputs, and load each "
                      "pixel that they need once, into a private variable. A tile only moves the "
                      "loads to local memory. A `constant` filter is not counted."},
                     counted));
  EXPECT_TRUE(within_sector_budget(
      counted, 96 * outputs,
      "A whole sector is moved, even if only a part of it is used. Let dimension 0 run along a "
      "row, and load pixels that lie side by side as one vector."));
}

}  // namespace
}  // namespace workbook::check::speed
