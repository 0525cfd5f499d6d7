#include <limits>

#include "check/check.hpp"

namespace workbook::check {
namespace {

class ConstantLookup : public Check {
 protected:
  static constexpr float kHuge = std::numeric_limits<float>::max();

  static cl::Kernel kernel() {
    return answer_kernel("constant_lookup", "constant_lookup",
                         "global const float* in, constant float* limits, constant float* shades, "
                         "global float* out, int count, int n");
  }

  // Unevenly spaced, and on both sides of zero.
  static std::vector<float> random_limits(int count) {
    std::vector<float> limits(count);
    int quarters = -6 * count;
    for (float& limit : limits) {
      quarters += random_int(2, 22);
      limit = static_cast<float>(quarters) / 4;
    }
    return limits;
  }

  static std::vector<float> random_temperatures(const std::vector<float>& limits, int n) {
    return random_vector(n, limits.front() - 5, limits.back() + 5);
  }

  static testing::AssertionResult looks_up(const std::vector<float>& in,
                                           const std::vector<float>& limits, int group) {
    const int n = static_cast<int>(in.size());
    const int count = static_cast<int>(limits.size());
    describe("count = {}, n = {}", count, n);
    std::vector<float> shades = random_vector(count + 1);
    // A shade of 0 is a shade like any other.
    if (count > 3) shades[(count + 1) / 2] = 0;
    // The largest limit comes with the largest shades.
    if (limits.back() == kHuge) {
      shades.front() = -kHuge;
      shades.back() = kHuge;
    }
    const auto band_of = [&](int i) {
      return std::upper_bound(limits.begin(), limits.end(), in[i]) - limits.begin();
    };
    std::vector<float> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = shades[band_of(i)];

    const Launched run = launch(kernel(), {{n}, {group}},
                                {input("in", in), input("limits", limits), input("shades", shades),
                                 output_each("out", {n}), value(count), value(n)});
    const std::vector<float> out = run.result("out").values;
    const auto band = [&](Index at) {
      return fmt::format("in[{0}] is {1} and has reached {2} of the limits, so it gets shades[{2}]",
                         at.x, in[at.x], band_of(at.x));
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      const bool only_ties = std::all_of(wrong.begin(), wrong.end(), [&](Index at) {
        const auto right = band_of(at.x);
        return right > 0 && in[at.x] == limits[right - 1] && out[at.x] == shades[right - 1];
      });
      return only_ties ? "Every wrong temperature equals a limit, and belongs to the band above it."
                       : "";
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"in", at},
                               {"shades", {static_cast<int>(band_of(at.x))}},
                               {"shades", {}, {count + 1}, true}};
    };
    return same_values("out", out, expected, {band, cause, uses});
  }

  static testing::AssertionResult looks_up(int count, int n, int group) {
    const std::vector<float> limits = random_limits(count);
    return looks_up(random_temperatures(limits, n), limits, group);
  }

  // Each limit and the floats next to it, but no subnormal ones, which a GPU may take for 0.
  static std::vector<float> at_and_around(const std::vector<float>& limits) {
    std::vector<float> in;
    for (const float limit : limits) {
      in.push_back(limit);
      for (const float side : {-1.F, 1.F}) {
        in.push_back(limit == 0 ? side * std::numeric_limits<float>::min()
                                : std::nextafter(limit, side * 1e30F));
      }
    }
    return in;
  }

  static testing::AssertionResult is_constant(int position) {
    const trace::Parameter table = trace::parameters_of(kernel()()).at(position);
    return that(table.passing == trace::Passing::constant, Kind::task_not_done,
                "the table `{}` is still in global memory\n"
                "const only promises that this kernel will not write it. The region is called "
                "constant, and that word replaces global.",
                trace::declaration_of(table));
  }
};

TEST_F(ConstantLookup, FindsEachBand) {
  EXPECT_TRUE(looks_up({12, -8, 3, 30}, {-5, 10, 25}, 4));
  for (const int count : {1, 6, 255}) EXPECT_TRUE(looks_up(count, 16, 8));
}

TEST_F(ConstantLookup, PutsALimitInTheBandAboveIt) {
  for (const int count : cases({1, 8}, {255})) {
    const std::vector<float> limits = random_limits(count);
    std::vector<float> in;
    for (const float limit : limits) in.insert(in.end(), {limit, limit - 0.001F, limit + 0.001F});
    in.insert(in.end(), {-1e30F, 1e30F});
    EXPECT_TRUE(looks_up(in, limits, 1));
  }
  const std::vector<float> close = {-273.15F, 0, 0.1F, std::nextafter(0.1F, 1.F), 5778};
  EXPECT_TRUE(looks_up(at_and_around(close), close, 1));
  for (const float zero : {0.F, -0.F}) EXPECT_TRUE(looks_up({-0.F, 0.F}, {-1, zero, 1}, 1));
  EXPECT_TRUE(looks_up({-kHuge, -2e38F, 2e38F, kHuge}, {-3e38F, 0, kHuge}, 1));
}

TEST_F(ConstantLookup, TakesAnyLengthAndGroupSize) {
  for (const int count : {1, 2}) EXPECT_TRUE(looks_up(count, 1, 4));
  for (const int n : cases({13, 67}, {100'003})) {
    for (const int group : {5, 256}) EXPECT_TRUE(looks_up(4, n, group));
  }
  for (const int group : cases({}, {1, 256})) EXPECT_TRUE(looks_up(255, 300, group));
}

TEST_F(ConstantLookup, KeepsTheTablesInConstantMemory) {
  ASSERT_TRUE(looks_up(3, 8, 4));
  ASSERT_TRUE(is_constant(1));
  EXPECT_TRUE(is_constant(2));
}

}  // namespace
}  // namespace workbook::check
