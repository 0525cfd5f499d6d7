#include <map>

#include "check/check.hpp"
#include "histograms.hpp"

namespace workbook::check::atomics {
namespace {

class HistogramLocal : public Check {
 protected:
  static Launched run(const Bytes& in, int group) {
    const auto n = static_cast<int>(in.size());
    describe("n = {}", n);
    const cl::Kernel kernel =
        answer_kernel("histogram_local", "histogram_local",
                      "global const uchar* in, global uint* bins, local uint* counts, int n");
    return launch(kernel, {{n}, {group}},
                  {input("in", in), in_out("bins", Bins(kBins)), local<cl_uint>(kBins), value(n)});
  }

  // One operation on bins for each different byte of a group.
  static testing::AssertionResult within_budget(const Launched& ran, const Bytes& in, int group) {
    const trace::Trace* traced = trace_for(ran, "budget of atomic operations");
    if (traced == nullptr) return testing::AssertionSuccess();
    const int bins = ran.position_of("bins");
    std::map<std::size_t, std::vector<const trace::Access*>> by_group;
    for (const trace::Access& access : traced->accesses) {
      if (traced->arrays[access.array].argument == bins)
        by_group[traced->groups.at(access.group)[0]].push_back(&access);
    }
    for (const auto& [number, updates] : by_group) {
      const auto first = in.begin() + static_cast<std::ptrdiff_t>(number) * group;
      const Bins own =
          histogram_of({first, first + std::min<std::ptrdiff_t>(group, in.end() - first)});
      const auto budget = kBins - std::count(own.begin(), own.end(), 0U);
      if (std::ssize(updates) <= budget) continue;
      const auto empty = std::find_if(updates.begin(), updates.end(), [&](const trace::Access* a) {
        return own[a->address / sizeof(cl_uint)] == 0;
      });
      const std::string advice =
          empty != updates.end()
              ? fmt::format(
                    "It has counted nothing for {}. Adding 0 is an atomic operation like any "
                    "other, so skip such bins.",
                    traced->where(**empty))
              : "Count in local memory first, and then add each of the group's counts once.";
      return failure({.kind = Kind::over_budget,
                      .message = fmt::format("group {} makes {} operations on bins, and may make "
                                             "{}, one for each different byte that it has\n{}",
                                             number, updates.size(), budget, advice),
                      .file = ran.file,
                      .line = (empty != updates.end() ? *empty : updates.back())->line});
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult counts_within_budget(const Bytes& in, int group) {
    const Launched ran = run(in, group);
    auto right = right_bins(ran, in, group);
    return right ? within_budget(ran, in, group) : right;
  }
};

// The only check without the budget, which histogram's kernel would therefore pass.
TEST_F(HistogramLocal, GivesTheResultOfHistogram) {
  for (const Bytes& in : {Bytes{3, 1, 3, 3}, Bytes{3, 1, 3, 3, 255, 1, 0, 1}}) {
    EXPECT_TRUE(right_bins(run(in, 4), in, 4));
  }
}

// A whole group of equal bytes overflows a count of 8 bits.
TEST_F(HistogramLocal, AddsEachCountOnce) {
  EXPECT_TRUE(counts_within_budget({3, 1, 3, 3, 1, 1, 1, 1}, 4));
  for (const int n : cases({256}, {131'072})) EXPECT_TRUE(counts_within_budget(Bytes(n, 200), 256));
}

TEST_F(HistogramLocal, TakesAnyLength) {
  EXPECT_TRUE(counts_within_budget(ten_bytes(), 4));
  for (const int n : cases({1, 67}, {200'003})) {
    EXPECT_TRUE(counts_within_budget(bytes_between(n, 0, 255), 64));
  }
}

TEST_F(HistogramLocal, WorksWithAnyGroupSize) {
  for (const auto [n, group] : cases<HistogramCase>({{2, 1}, {13, 7}, {103, 100}},
                                                    {{1009, 1}, {1009, 256}, {10'007, 255}})) {
    EXPECT_TRUE(counts_within_budget(bytes_between(n, n < 1000 ? 250 : 0, 255), group));
  }
}

}  // namespace
}  // namespace workbook::check::atomics
