#include "check/check.hpp"
#include "check/traffic.hpp"
#include "normalising.hpp"
#include "row_groups.hpp"

namespace workbook::check::language {
namespace {

class RmsNorm : public Check {
 protected:
  struct Case {
    Shape shape{};
    int group = 0;
  };

  struct Inputs {
    Grid<float> x{};
    Grid<float> update{};
    std::vector<float> gain{};
  };

  static Inputs random_inputs(Shape shape, float most = 10) {
    return {random_grid(shape, -most, most), random_grid(shape, -most, most),
            random_vector(shape.width, -2.F, 2.F)};
  }

  static Grid<float> updated(const Inputs& in) {
    Grid<float> sums = in.x;
    for (std::size_t i = 0; i < sums.values.size(); ++i) sums.values[i] += in.update.values[i];
    return sums;
  }

  static Grid<Sum> on_host(const Inputs& in, Slip slip) {
    const Grid<float> x = slip == Slip::no_update ? in.x : updated(in);
    Grid<Sum> out(x.shape);
    for (int y = 0; y < x.height(); ++y) {
      const std::vector<double> row = normalised({&x(0, y), &x(0, y) + x.width()}, in.gain, slip);
      for (int i = 0; i < x.width(); ++i) out(i, y) = give_or_take(row[i], 1e-4 * std::abs(row[i]));
    }
    return out;
  }

  static Launched on_device(const Inputs& in, int group) {
    describe("{}", rows_of(in.x.shape));
    return launch(answer_kernel("rms_norm", "rms_norm",
                                "global float* x, global const float* update, global const float* "
                                "gain, global float* out, int columns, local float* scratch"),
                  group_for_each(in.x.height(), group),
                  {in_out("x", in.x), input("update", in.update), input("gain", in.gain),
                   output("out", in.x.shape), value(in.x.width()), local(group)});
  }

  static testing::AssertionResult is_right(const Launched& launched, const Inputs& in) {
    const Grid<float> sums = updated(in);
    const Grid<float> x = launched.result("x");
    const auto terms = [&](Index at) {
      return fmt::format("it was {:g}, and its update is {:g}", in.x(at), in.update(at));
    };
    const auto unchanged = [&](const std::vector<Index>& /*wrong*/) {
      return x.values == in.x.values ? "x is unchanged. The next layer needs the sums: store them."
                                     : "";
    };
    if (auto added = same_grid(x, sums, {terms, unchanged}); !added) return added;

    std::vector<Suspect> suspects = suspects_of_a_norm();
    suspects.push_back(
        {Slip::no_update,
         "Every output is what you would get from the old x. Add the update first."});
    const auto source = [&](Index at) {
      if (sums.width() > 8) return std::string();
      return fmt::format("{}\nits gain: {:g}",
                         show_window("its row of the new x", sums, {0, at.y}, {sums.width(), 1}),
                         in.gain[at.x]);
    };
    return same_grid_or_slip<Slip>(
        launched.result("out"), [&](Slip slip) { return on_host(in, slip); }, suspects, {source});
  }

  static testing::AssertionResult works_on(const Inputs& in, int group) {
    return is_right(on_device(in, group), in);
  }
};

TEST_F(RmsNorm, AddsAndNormalises) {
  EXPECT_TRUE(works_on({{{4, 1}, {1, 0, 2, -3}}, {{4, 1}, {2, -1, 3, 2}}, {1, 3, 0.5F, 3}}, 4));
  EXPECT_TRUE(
      works_on({whole_numbers({6, 2}, 5), whole_numbers({6, 2}, 3), {1, 2, -1, 3, 0.5F, 2}}, 4));
  for (const Case& terms : cases<Case>({{{1, 3}, 4}, {{7, 2}, 1}, {{32, 3}, 4}},
                                       {{{2048, 3}, 256}, {{1031, 2}, 256}, {{5, 1000}, 4}})) {
    EXPECT_TRUE(works_on(random_inputs(terms.shape), terms.group));
  }
}

TEST_F(RmsNorm, TakesZerosAndTinyValues) {
  EXPECT_TRUE(works_on(random_inputs({4, 2}, 0.002F), 4));
  for (const Grid<float>& x : grids_with_zeros({5, 2}))
    EXPECT_TRUE(works_on({x, Grid<float>(x.shape), {1, 2, 0, -1, 3}}, 4));
  EXPECT_TRUE(works_on(random_inputs({6, 2}, 1e6F), 4));
}

TEST_F(RmsNorm, ReadsEachInputOnce) {
  for (const Case& terms : cases<Case>({{{8, 2}, 4}, {{30, 2}, 4}, {{512, 2}, 64}})) {
    const Inputs in = random_inputs(terms.shape);
    const Launched launched = on_device(in, terms.group);
    ASSERT_TRUE(is_right(launched, in));
    ASSERT_TRUE(within_group_budget(launched, std::size_t{3} * terms.shape.width,
                                    "Keep each work-item's sums in a private array, from the "
                                    "addition until you write out."));
    EXPECT_TRUE(shares_the_row(launched, "x"));
  }
}

}  // namespace
}  // namespace workbook::check::language
