#include <gtest/gtest-spi.h>

#include <limits>

#include "check/check.hpp"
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
