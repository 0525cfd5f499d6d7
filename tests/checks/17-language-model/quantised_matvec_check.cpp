#include "check/check.hpp"
#include "quantised.hpp"
#include "row_groups.hpp"

namespace workbook::check::language {
namespace {

class QuantisedMatvec : public Check {
 protected:
  struct Case {
    Shape shape{};
    int block = 0;
    int group = 0;
  };

  static Launched on_device(const Quantised& matrix, const std::vector<float>& in, int group) {
    describe("{}, blocks of {}", rows_of(matrix.weights.shape), matrix.block());
    return launch(
        answer_kernel("quantised_matvec", "quantised_matvec",
                      "global const char* weights, global const half* scales, global const float* "
                      "in, global float* out, int columns, int block, local float* scratch"),
        group_for_each(matrix.rows(), group),
        {input("weights", matrix.weights), input("scales", matrix.scales), input("in", in),
         output("out", {matrix.rows()}), value(matrix.columns()), value(matrix.block()),
         local(group)});
  }

  static testing::AssertionResult is_product(const Launched& launched, const Quantised& matrix,
                                             const std::vector<float>& in) {
    const auto on_host = [&](Slip slip) {
      return Grid<Sum>({matrix.rows()}, product(matrix, in, slip));
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"weights", {0, at.x}, {matrix.columns(), 1}},
                               {"scales", {0, at.x}, {matrix.scales.width(), 1}},
                               {"in", {0}, {matrix.columns()}}};
    };
    return same_grid_or_slip<Slip>(
        launched.result("out"), on_host, suspects_of_a_product(),
        {.source = [&](Index at) { return terms_of(matrix, in, at.x); }, .uses = uses});
  }

  static testing::AssertionResult multiplies(const Quantised& matrix, const std::vector<float>& in,
                                             int group) {
    return is_product(on_device(matrix, in, group), matrix, in);
  }
};

TEST_F(QuantisedMatvec, ScalesEachBlock) {
  EXPECT_TRUE(multiplies(simple_matrix({4, 3}, 2), {1, 2, -1, 3}, 4));
  EXPECT_TRUE(multiplies(simple_matrix({6, 2}, 3), {2, -1, 1, 4, 3, -2}, 4));
  for (const Grid<float>& in : grids_with_zeros({12}))
    EXPECT_TRUE(multiplies(simple_matrix({12, 2}, 4), in.values, 4));
}

TEST_F(QuantisedMatvec, TakesEveryWeightAndScale) {
  const Grid<cl_char> weights({2, 4}, {127, -127, -1, 100, 0, -64, 5, 7});
  EXPECT_TRUE(multiplies({weights, as_halves({{1, 4}, {0.1F, 65504, 3e-6F, 0}})}, {3, -2}, 4));
  EXPECT_TRUE(multiplies(random_matrix({16, 3}, 4, 1), random_vector(16, -1e6F, 1e6F), 4));
}

TEST_F(QuantisedMatvec, WorksWithAnyBlockAndGroupSize) {
  for (const Case& terms : cases<Case>(
           {{{1, 1}, 1, 4},
            {{5, 2}, 1, 1},
            {{21, 3}, 7, 4},
            {{24, 2}, 6, 4},  // A vector of 4 or 8 weights has two scales.
            {{48, 2}, 24, 4},
            {{96, 2}, 32, 64},
            {{2 * kInexactDivisor, 2}, kInexactDivisor, 4}},
           {{{4096, 18}, 32, 256}, {{4096, 1}, 1, 1}, {{1031, 2}, 1031, 256}, {{6, 1000}, 3, 4}})) {
    const Quantised matrix = random_matrix(terms.shape, terms.block, 1);
    EXPECT_TRUE(multiplies(matrix, random_vector(matrix.columns()), terms.group));
  }
}

TEST_F(QuantisedMatvec, SharesTheRow) {
  const Quantised matrix = random_matrix({1024, 2}, 32, 1);
  const std::vector<float> in = random_vector(matrix.columns());
  const Launched launched = on_device(matrix, in, 64);
  ASSERT_TRUE(is_product(launched, matrix, in));
  EXPECT_TRUE(shares_the_row(launched, "weights"));
}

}  // namespace
}  // namespace workbook::check::language
