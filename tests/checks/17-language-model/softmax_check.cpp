#include <limits>

#include "attending.hpp"
#include "check/check.hpp"
#include "check/traffic.hpp"
#include "row_groups.hpp"

namespace workbook::check::language {
namespace {

class Softmax : public Check {
 protected:
  struct Case {
    Shape shape{};
    int group = 0;
  };

  static constexpr float kMasked = -std::numeric_limits<float>::infinity();

  static double largest_of(const Grid<float>& in, int row) {
    return *std::max_element(&in(0, row), &in(0, row) + in.width());
  }

  static Grid<Sum> on_host(const Grid<float>& in) {
    Grid<Sum> out(in.shape);
    std::vector<double> terms(in.width());
    for (int row = 0; row < in.height(); ++row) {
      const double largest = largest_of(in, row);
      for (int i = 0; i < in.width(); ++i) terms[i] = std::exp(in(i, row) - largest);
      const double total = std::accumulate(terms.begin(), terms.end(), 0.0);
      for (int i = 0; i < in.width(); ++i)
        out(i, row) = give_or_take(terms[i] / total, 1e-4 * terms[i] / total + 1e-30);
    }
    return out;
  }

  static Launched on_device(const Grid<float>& in, int group) {
    describe("{}", rows_of(in.shape));
    return launch(
        answer_kernel(
            "softmax", "softmax",
            "global const float* in, global float* out, int columns, local float* scratch"),
        group_for_each(in.height(), group),
        {input("in", in), output("out", in.shape), value(in.width()), local(group)});
  }

  static std::string cause_of(const Grid<float>& in, const Grid<float>& actual, int row) {
    const double sum = std::accumulate(&actual(0, row), &actual(0, row) + in.width(), 0.0);
    if (!std::isfinite(sum) || sum == 0) {
      if (std::string cause = cause_of_overflow(largest_of(in, row)); !cause.empty()) return cause;
      if (*std::min_element(&in(0, row), &in(0, row) + in.width()) != kMasked) return "";
      return "The row has -INFINITY. If you subtract that from a maximum that is still -INFINITY, "
             "the result is NaN.";
    }
    if (std::abs(sum - 1) < 1e-3) return "";
    return fmt::format(
        "The outputs of this row add up to {:.4g}, and should add up to 1. Does every work-item "
        "have the largest value and the total of the whole row?",
        sum);
  }

  static testing::AssertionResult is_softmax(const Launched& launched, const Grid<float>& in) {
    const Grid<float> actual = launched.result("out");
    const auto source = [&](Index at) {
      return in.width() > 8 ? "" : show_window("its row", in, {0, at.y}, {in.width(), 1});
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return cause_of(in, actual, wrong.front().y);
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"in", {0, at.y}, {in.width(), 1}}};
    };
    return same_grid(actual, on_host(in), {source, cause, uses});
  }

  static testing::AssertionResult works_on(const Grid<float>& in, int group) {
    return is_softmax(on_device(in, group), in);
  }

  // Each row has its peak in another column. A maximum that misses it lets exp overflow.
  static Grid<float> peaks(Shape shape) {
    Grid<float> in = whole_numbers(shape, 3);
    for (int row = 0; row < shape.height; ++row)
      in(shape.width - 1 - row * (shape.width / shape.height), row) = 200;
    return in;
  }
};

TEST_F(Softmax, TurnsScoresIntoShares) {
  EXPECT_TRUE(works_on({{4, 1}, {2, 1, 0, 3}}, 4));
  EXPECT_TRUE(works_on(whole_numbers({6, 2}, 3), 4));
  for (const Grid<float>& in : grids_with_zeros({8, 3})) EXPECT_TRUE(works_on(in, 4));
}

TEST_F(Softmax, WorksWithAnyLengthAndGroupSize) {
  for (const Case& terms :
       cases<Case>({{{3, 2}, 4}, {{1, 3}, 4}, {{5, 2}, 1}, {{67, 3}, 64}},
                   {{{257, 2}, 256}, {{20'011, 2}, 1}, {{4098, 3}, 256}, {{7, 1000}, 4}})) {
    EXPECT_TRUE(works_on(random_grid(terms.shape), terms.group));
  }
}

TEST_F(Softmax, TakesHugeAndMaskedScores) {
  EXPECT_TRUE(works_on({{4, 1}, {102, 101, 100, 103}}, 4));
  // A float has no digits to spare here, so these must be subtracted before anything else.
  EXPECT_TRUE(works_on({{3, 1}, {100'000, 100'001, 100'002}}, 4));
  EXPECT_TRUE(works_on({{3, 2}, {-200, -201, -203, 2, 1, 0}}, 4));
  EXPECT_TRUE(works_on(peaks({9, 9}), 4));
  EXPECT_TRUE(works_on({{3, 3}, {-1e30F, -1e30F, -1e30F, 1e30F, -1e30F, 1e30F, 0, -30, -60}}, 4));
  EXPECT_TRUE(works_on({{3, 2}, {1, kMasked, kMasked, kMasked, 2, 1}}, 4));
  EXPECT_TRUE(works_on({{4, 1}, {kMasked, kMasked, 3, 2}}, 1));
  for (const Shape shape : cases<Shape>({}, {{521, 5}})) EXPECT_TRUE(works_on(peaks(shape), 256));
}

TEST_F(Softmax, SharesTheRow) {
  const Grid<float> in = random_grid({1024, 2});
  const Launched launched = on_device(in, 64);
  ASSERT_TRUE(is_softmax(launched, in));
  ASSERT_TRUE(shares_the_row(launched, "in"));
  EXPECT_TRUE(coalesced(launched, 1.5,
                        "Let each work-item start at its local id, and step by the group's size. "
                        "Neighbours then read neighbouring floats."));
}

}  // namespace
}  // namespace workbook::check::language
