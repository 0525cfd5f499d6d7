// Which rule each mistake in a kernel's trace gets, and whom it blames.
#include "host.hpp"
#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace::tests {
namespace {

// Two work-items, and an array of 4 elements of 4 bytes.
Trace trace_with(std::vector<Access> accesses, std::vector<Fault> faults = {}) {
  for (Access& access : accesses) access.size = 4;
  return {.arrays = {{.name = "a", .bytes = 16, .element = 4}},
          .items = {{}, {.global = {1, 0, 0}}},
          .accesses = std::move(accesses),
          .faults = std::move(faults)};
}

TEST(KernelRules, FollowTheKindOfFault) {
  const Access global{.size = 4};
  const Access local{.space = Space::local, .size = 4};
  const std::vector<std::pair<Fault, std::string>> cases = {
      {{runtime::WB_BAD_INDEX}, "index-outside-dimension"},
      {{runtime::WB_OUTSIDE_PRIVATE}, "access-outside-private"},
      {{runtime::WB_BARRIER_MISSED}, "barrier-not-reached"},
      {{runtime::WB_BARRIER_DIFFERS}, "different-barriers"},
      {{.kind = runtime::WB_BARRIER_DIFFERS, .a = 1}, "barrier-in-different-turns"},
      {{runtime::WB_COPY_DIFFERS}, "async-copy-differs"},
      {{runtime::WB_COPY_NOT_AWAITED}, "async-copy-not-awaited"},
      {{runtime::WB_NO_SUCH_COPY}, "async-copy-unknown-event"},
      {{.kind = runtime::WB_WAITED, .access = global}, "spin-wait"},
      {{runtime::WB_MISALIGNED}, "misaligned-pointer"},
      {{.kind = runtime::WB_MISALIGNED, .b = 1}, "alignment-not-guaranteed"},
      {{.kind = runtime::WB_UNSET_USED, .access = global}, "unset-global-memory"},
      {{.kind = runtime::WB_UNSET_USED, .access = local}, "unset-local-memory"},
      {{.kind = runtime::WB_UNSET_USED, .a = runtime::WB_AS_STORED}, "unset-value-stored"},
      {{.kind = runtime::WB_UNSET_USED, .a = runtime::WB_AS_INDEX}, "unset-index"},
      {{.kind = runtime::WB_UNSET_USED, .a = -1}, "unset-condition"},
      {{runtime::WB_DIVIDED_BY_ZERO}, "division-by-zero"},
      {{.kind = runtime::WB_ENDLESS, .b = -1}, "endless-loop"},
      {{.kind = runtime::WB_ENDLESS, .b = runtime::WB_REPEATS_A_MISS}, "endless-failing-swap"},
      {{.kind = runtime::WB_ENDLESS, .b = runtime::WB_REPEATS_AN_ATOMIC}, "endless-atomic-loop"},
      {{runtime::WB_OUT_OF_ROOM}, "trace-too-long"}};
  for (const auto& [fault, rule] : cases)
    EXPECT_EQ(find_mistake(trace_with({}, {fault})).value().rule, rule);
  EXPECT_FALSE(find_mistake(trace_with({{}, {.item = 1}})));
}

TEST(KernelRules, CountAMisalignedPointerAsUndefined) {
  const Finding finding = find_mistake(trace_with({}, {{runtime::WB_MISALIGNED}})).value();
  EXPECT_EQ(finding.kind, Kind::portability);
  EXPECT_EQ(severity_of(finding), Severity::undefined);
}

TEST(KernelRules, BlameTheHostOnlyForAKernelThatTheCheckHasGiven) {
  Trace read_only = trace_with({{.op = Op::write}});
  read_only.arrays[0].may_write = false;
  const Fault unset{.kind = runtime::WB_UNSET_USED, .access = Access{.size = 4}};
  const std::vector<std::tuple<Trace, std::string, std::string>> cases = {
      {trace_with({{.address = 16}}), "out-of-bounds-read", "given-kernel-out-of-bounds"},
      {trace_with({{.op = Op::write}, {.item = 1}}), "race-missing-barrier", "given-kernel-race"},
      {read_only, "buffer-flags", "given-kernel-access-flags"},
      {trace_with({}, {unset}), "unset-global-memory", "given-kernel-unset-input"},
      {trace_with({}, {{runtime::WB_MISALIGNED}}), "misaligned-pointer", "given-kernel-misaligned"},
      {trace_with({}, {{runtime::WB_DIVIDED_BY_ZERO}}), "division-by-zero", "given-kernel-fault"}};
  for (const auto& [trace, of_answer, of_host] : cases) {
    Host host;
    for (const char* file : {"answer.cl", ""}) {
      CommandNode launch(CL_COMMAND_NDRANGE_KERNEL, "the kernel k");
      launch.details.kernel = std::make_shared<Object>(Object{.answer_file = file});
      host.recorder.model().after(&Observer::on_trace, launch, trace);
    }
    ASSERT_EQ(host.mistakes(), (std::vector{of_answer, of_host}));
    EXPECT_EQ(host.entries[0].finding.kind, host.entries[1].finding.kind);
  }
}

}  // namespace
}  // namespace workbook::trace::tests
