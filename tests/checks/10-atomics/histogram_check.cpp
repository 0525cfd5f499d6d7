#include "check/check.hpp"
#include "histograms.hpp"

namespace workbook::check::atomics {
namespace {

class Histogram : public Check {
 protected:
  static testing::AssertionResult counts(const Bytes& in, int group) {
    const auto n = static_cast<int>(in.size());
    describe("n = {}", n);
    const cl::Kernel kernel =
        answer_kernel("histogram", "histogram", "global const uchar* in, global uint* bins, int n");
    const Launched run =
        launch(kernel, {{n}, {group}}, {input("in", in), in_out("bins", Bins(kBins)), value(n)});
    return right_bins(run, in, group);
  }
};

TEST_F(Histogram, CountsDifferentBytes) {
  EXPECT_TRUE(counts({2}, 1));
  EXPECT_TRUE(counts({2, 0, 7, 4}, 4));
  Bytes every(kBins);
  std::iota(every.rbegin(), every.rend(), cl_uchar{0});
  EXPECT_TRUE(counts(every, 64));
}

TEST_F(Histogram, CountsEqualBytesInAGroup) {
  EXPECT_TRUE(counts({3, 1, 3, 3}, 4));
  EXPECT_TRUE(counts(Bytes(64, 200), 32));
}

// The longer runs overflow a count of 8 bits, and one of 16.
TEST_F(Histogram, CountsEqualBytesInManyGroups) {
  EXPECT_TRUE(counts({3, 1, 1, 3}, 2));
  for (const auto [n, group] : cases<HistogramCase>({{3, 1}, {512, 256}}, {{131'072, 64}})) {
    EXPECT_TRUE(counts(Bytes(n, 255), group));
  }
}

TEST_F(Histogram, TakesAnyLength) {
  EXPECT_TRUE(counts(ten_bytes(), 4));
  for (const auto [n, group] :
       cases<HistogramCase>({{1, 64}, {23, 7}, {257, 100}}, {{1009, 1}, {200'003, 256}})) {
    EXPECT_TRUE(counts(bytes_between(n, 0, 255), group));
  }
}

}  // namespace
}  // namespace workbook::check::atomics
