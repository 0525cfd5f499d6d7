#include "check/check.hpp"
#include "check/traffic.hpp"
#include "products.hpp"

namespace workbook::check::matrices {
namespace {

// Each step of each group is 4,096 turns of the inner loop, so the small cases have only ten of them.
class MatmulTiled : public Check {
 protected:
  static constexpr int kSide = 16;
  static constexpr Shape kGroup{kSide, kSide};

  static testing::AssertionResult right_values(const Launched& ran, const Factors& factors) {
    const auto [m, n, k] = factors.sizes();
    std::vector<Misreading> misreadings = {
        {{0, k / kSide * kSide},
         "Every output lacks the terms beyond the last whole tile. Take one more step, with zeros "
         "where a tile reaches beyond k."},
        {{(k - 1) / kSide * kSide, k},
         "Every output has only the terms of the last step. The sum must be kept from one step to "
         "the next."},
        {{0, std::min(k, kSide)},
         "Every output has only its first 16 terms. Move both tiles along k, until you reach its "
         "end."}};
    for (const int outputs : {m, n}) {
      if (outputs >= k || k > kSide) continue;
      misreadings.push_back(
          {{0, outputs},
           "Every output lacks the terms that work-items without an output would load. They must "
           "load too: guard each load by the sizes of its own matrix alone."});
    }
    for (const Misreading& usual : usual_misreadings(k)) misreadings.push_back(usual);
    return right_product(ran, factors, kGroup, misreadings);
  }

  static testing::AssertionResult multiplies_within_budget(Sizes sizes) {
    const Factors factors = random_factors(sizes);
    const Launched ran = multiply("matmul_tiled", factors, kGroup);
    if (auto right = right_values(ran, factors); !right) return right;
    const int steps = (sizes.k + kSide - 1) / kSide;
    return within_group_budget(
        ran, 2 * kGroup.count() * steps,
        "In each step of 16 terms, a work-item may load one float of a and one of b. The other 30 "
        "that it needs, it takes from the tiles.");
  }
};

// The only check without the budget, which matmul's kernel would therefore pass.
TEST_F(MatmulTiled, GivesTheResultOfMatmul) {
  for (const Factors& factors :
       cases<Factors>({small_factors()}, {random_factors({1, 1, 1}), random_factors({3, 5, 20}),
                                          random_factors({2, 3, 4}, 1e6F)})) {
    EXPECT_TRUE(right_values(multiply("matmul_tiled", factors, kGroup), factors));
  }
  for (const Factors& factors : cases<Factors>({}, factors_with_zeros({3, 5, 20})))
    EXPECT_TRUE(right_values(multiply("matmul_tiled", factors, kGroup), factors));
}

TEST_F(MatmulTiled, SharesReadsOfWholeTiles) {
  for (const Sizes sizes : cases<Sizes>({{16, 16, 32}}, {{16, 16, 16}, {48, 80, 64}})) {
    EXPECT_TRUE(multiplies_within_budget(sizes));
  }
}

TEST_F(MatmulTiled, TakesALastTileThatIsNotFull) {
  for (const Sizes sizes :
       cases<Sizes>({{9, 10, 47}}, {{16, 16, 1}, {32, 16, 17}, {2, 80, 1000}})) {
    EXPECT_TRUE(multiplies_within_budget(sizes));
  }
}

TEST_F(MatmulTiled, SharesReadsAtTheEdges) {
  for (const Sizes sizes : cases<Sizes>({{25, 27, 7}}, {{1, 42, 16},
                                                        {40, 1, 16},
                                                        {67, 131, 54},
                                                        {307, 223, 3},
                                                        {307, 3, 223},
                                                        {1000, 2, 3},
                                                        {2, 1000, 3}})) {
    EXPECT_TRUE(multiplies_within_budget(sizes));
  }
}

}  // namespace
}  // namespace workbook::check::matrices
