#include "additions.hpp"

namespace workbook::check {
namespace {

class AddFloat4 : public Check {
 protected:
  static testing::AssertionResult adds(int n, int group) {
    const int items = (n + 3) / 4;
    describe("n = {}, global size {}", n, (items + group - 1) / group * group);
    const Addition addition(n);
    const Launched run = addition.on_device("add_float4", items, group);
    if (auto right = addition.summed_by(run); !right) return right;
    const trace::Trace* seen = trace_for(run, "use of float4");
    if (seen == nullptr) return testing::AssertionSuccess();
    // The last four elements may be handled in any way.
    const int end = n - 4;
    const auto writes = float_accesses(*seen, Addition::kC, trace::Op::write);
    if (auto own = keeps_to_its_four(run, writes, end); !own) return own;
    for (const int input : {Addition::kA, Addition::kB}) {
      const auto reads = float_accesses(*seen, input, trace::Op::read);
      if (auto whole = in_fours(run, reads, input, end); !whole) return whole;
    }
    return in_fours(run, writes, Addition::kC, end);
  }

  static testing::AssertionResult keeps_to_its_four(const Launched& run,
                                                    const std::vector<FloatAccess>& writes,
                                                    int end) {
    for (const FloatAccess& write : writes) {
      if (write.first >= end || write.item == write.first / 4) continue;
      return failure(
          {.kind = Kind::task_not_done,
           .message = fmt::format(
               "work-item {0} writes c[{1}], which belongs to work-item {2}\n"
               "The sums are right, but work-item {0} should take the four elements from {3} on.",
               write.item, write.first, write.first / 4, 4 * write.item),
           .file = run.file,
           .line = write.line});
    }
    return testing::AssertionSuccess();
  }

  // Further accesses do no harm: a printf may read single elements.
  static testing::AssertionResult in_fours(const Launched& run,
                                           const std::vector<FloatAccess>& accesses, int argument,
                                           int end) {
    for (int first = 0; first < end; first += 4) {
      bool whole = false;
      int line = 0;
      for (const FloatAccess& access : accesses) {
        if (access.item != first / 4 || access.first != first) continue;
        whole = whole || access.count == 4;
        line = access.line;
      }
      if (whole) continue;
      const bool stores = argument == Addition::kC;
      return failure({.kind = Kind::task_not_done,
                      .message = fmt::format(
                          "work-item {0} does not {1} {2}[{3}] to {2}[{4}] as one float4\n"
                          "The sums are right, but this exercise is about moving four "
                          "floats at once, as {5} does.",
                          first / 4, stores ? "write" : "read", run.arguments[argument].name, first,
                          first + 3, stores ? "vstore4" : "vload4"),
                      .file = run.file,
                      .line = line});
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(AddFloat4, AddsWholeFours) {
  EXPECT_TRUE(adds(8, 2));
  EXPECT_TRUE(adds(4, 1));
  EXPECT_TRUE(adds(36, 3));
}

TEST_F(AddFloat4, IdlesBeyondTheEnd) {
  for (const int n : {12, 20}) EXPECT_TRUE(adds(n, 4));
}

TEST_F(AddFloat4, AddsTheTail) {
  for (const int n : {5, 6, 7, 1, 2, 3}) EXPECT_TRUE(adds(n, 1));
  for (const int n : {2, 10, 19, 21}) EXPECT_TRUE(adds(n, 4));
}

TEST_F(AddFloat4, AddsLongVectors) {
  EXPECT_TRUE(adds(263, 64));
  if (!runs_large_cases()) return;
  for (const int n : {4096, 300'007}) EXPECT_TRUE(adds(n, 256));
}

}  // namespace
}  // namespace workbook::check
