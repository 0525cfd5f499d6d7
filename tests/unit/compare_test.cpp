#include <gtest/gtest-spi.h>

#include <limits>

#include "check/check.hpp"
#include "check/inputs_used.hpp"
#include "check/signature.hpp"
#include "random_text.hpp"

namespace workbook::check {
namespace {

// A failing predicate also fails the running test, so that failure is caught here.
bool matches(float actual, Sum expected) {
  testing::TestPartResultArray ignored;
  const testing::ScopedFakeTestPartResultReporter catcher(&ignored);
  return same_values("x", std::vector{actual}, std::vector{expected});
}

TEST(Compare, AllowsRoundingInProportionToTheTerms) {
  Sum cancelled;
  (cancelled += 1000) += -1000;
  EXPECT_TRUE(matches(0.001F, cancelled));
  EXPECT_FALSE(matches(0.1F, cancelled));
  EXPECT_FALSE(matches(0.001F, Sum{0, 1}));
}

TEST(Compare, NeverMatchesNanOrInfinity) {
  EXPECT_FALSE(matches(std::numeric_limits<float>::quiet_NaN(), {1, 1e30}));
  EXPECT_FALSE(matches(std::numeric_limits<float>::infinity(), {1, 1e30}));
}

TEST(Compare, MatchesAnExpectedInfinityOnlyWithItself) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  EXPECT_TRUE(matches(-kInfinity, {-kInfinity, 0}));
  EXPECT_FALSE(matches(kInfinity, {-kInfinity, 0}));
  EXPECT_FALSE(matches(-1e38F, {-kInfinity, 0}));
}

TEST(Compare, ListsElementsInBlocks) {
  EXPECT_EQ(list_elements("a", {20}, {1, 2, 3, 7, 8, 11}), "a[1] to a[3], a[7], a[8], a[11]");
  EXPECT_EQ(list_elements("a", {4, 4}, {1, 2, 5, 6, 11, 15}), "a[0 to 1][1 to 2], a[2 to 3][3]");
  EXPECT_EQ(list_elements("a", {2, 1, 3}, {0, 1, 2, 3}), "a[0 to 1][0][0 to 1]");
  EXPECT_EQ(list_elements("a", {20}, {0, 2, 4, 6, 8, 10, 12}),
            "a[0], a[2], a[4], a[6], a[8], a[10], …");
}

bool fits(const char* declared, const char* wanted) {
  return !find_mismatch("f", parse_signature(declared), wanted);
}

TEST(Signature, LeavesNamesAndHarmlessChoicesToTheStudent) {
  EXPECT_TRUE(fits("global float4* v, uint count", "global const float* in, int n"));
  EXPECT_FALSE(fits("global int* in", "global float* in"));
  EXPECT_FALSE(fits("local float* in", "global float* in"));
  EXPECT_FALSE(fits("float n", "int n"));
  EXPECT_FALSE(fits("long n", "int n"));
  EXPECT_FALSE(fits("int n", "int n, int m"));
}

TEST(Signature, ReadsWhatItWrites) {
  RandomText random;
  for (int round = 0; round < 200; ++round) {
    const std::string text = random.of({"global const float* a,", "local int4* b,",
                                        "constant uchar* c,", "global uint* d,", "float e,"});
    std::string written;
    for (const trace::Parameter& parameter : parse_signature(text))
      written += declaration_of(parameter) + ",";
    EXPECT_EQ(written, text);
  }
}

}  // namespace
}  // namespace workbook::check
