#include "check/check.hpp"
#include "products.hpp"

namespace workbook::check::matrices {
namespace {

class Matmul : public Check {
 protected:
  static testing::AssertionResult multiplies(const Factors& factors, Shape group) {
    return right_product(multiply("matmul", factors, group), factors, group,
                         usual_misreadings(factors.sizes().k));
  }
};

TEST_F(Matmul, MultipliesRowsWithColumns) {
  EXPECT_TRUE(multiplies(small_factors(), {2, 2}));
  EXPECT_TRUE(multiplies(random_factors({4, 4, 4}), {2, 2}));
  EXPECT_TRUE(multiplies(random_factors({2, 2, 2}, 1e6F), {2, 2}));
  for (const Factors& factors : factors_with_zeros({4, 4, 4}))
    EXPECT_TRUE(multiplies(factors, {2, 2}));
}

// Rows of 38 and of 262 floats are even, but not aligned for a float4.
TEST_F(Matmul, KeepsTheThreeSizesApart) {
  for (const Sizes sizes :
       cases<Sizes>({{2, 4, 3}, {6, 2, 5}, {4, 6, 1}, {2, 2, 38}},
                    {{300, 262, 3}, {2, 80, 1000}, {1000, 2, 3}, {2, 1000, 3}})) {
    EXPECT_TRUE(multiplies(random_factors(sizes), {2, 2}));
  }
}

TEST_F(Matmul, LeavesSpareWorkItemsIdle) {
  for (const Sizes sizes : cases<Sizes>({{1, 1, 1}, {3, 5, 12}, {7, 1, 3}, {1, 9, 4}},
                                        {{67, 131, 53}, {307, 3, 223}})) {
    EXPECT_TRUE(multiplies(random_factors(sizes), {4, 4}));
  }
}

TEST_F(Matmul, WorksWithAnyGroupSize) {
  for (const Shape group :
       cases<Shape>({{1, 1}, {3, 7}, {16, 2}}, {{16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(multiplies(random_factors({4, 16, 3}), group));
  }
}

}  // namespace
}  // namespace workbook::check::matrices
