// The host uses shared virtual memory outside the time, or the bytes, that a map gives it.
#include <algorithm>
#include <cstring>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class SvmHostAccess : public HostRule {
 public:
  using HostRule::HostRule;

  void on_svm_access(const void* start, std::size_t /*bytes*/) override { inspect_at(start); }
  void on_svm_free(const void* pointer, bool /*enqueued*/) override { inspect_at(pointer); }
  void on_svm_overwrite(Allocation& allocation) override { inspect(allocation); }

  void on_start(CommandNode& command) override {
    for (Allocation* allocation : command.details.allocations) inspect(*allocation);
  }

  void on_check_end() override {
    for (Allocation& allocation : model_.memory.allocations) inspect(allocation);
  }

  void on_ran(CommandNode& command) override {
    if (command.kernel != nullptr && !command.details.allocations.empty())
      suspect_at(command.frames, "svm-read-after-launch");
#ifdef CL_VERSION_2_0
    if (command.type == CL_COMMAND_SVM_UNMAP) suspect_at(command.frames, "svm-read-after-unmap");
#endif
  }

 private:
  void inspect_at(const void* pointer) const {
    if (Allocation* allocation = model_.memory.allocation_at(pointer)) inspect(*allocation);
  }

  // Reports each change only once.
  void inspect(Allocation& allocation) const {
    std::vector<char>& expected = allocation.expected;
    if (expected.empty()) return;
    for (const SvmMap& map : allocation.maps) {
      if (!map.open || !map.for_writing()) continue;
      std::copy(allocation.start + map.range.begin, allocation.start + map.range.end,
                &expected[map.range.begin]);
    }
    if (std::memcmp(expected.data(), allocation.start, expected.size()) == 0) return;
    report_write(
        allocation,
        std::mismatch(expected.begin(), expected.end(), allocation.start).first - expected.begin());
    std::copy_n(allocation.start, expected.size(), expected.begin());
  }

  void report_write(const Allocation& allocation, std::size_t at) const {
    if (at >= allocation.bytes)
      return report_at(allocation.frames, "svm-write-beyond-end", {{"bytes", allocation.bytes}});
    for (const SvmMap& map : allocation.maps) {
      if (at < map.range.begin || at >= map.range.end) continue;
      return report_at(model_.commands.at(map.command).frames,
                       map.open ? "svm-write-through-read-map" : "svm-write-before-wait");
    }
    report_at(allocation.frames, "svm-write-without-map", {{"byte", at}});
  }
};

}  // namespace

HostRule* new_svm_host_access_rule(const RuleContext& context) {
  return new SvmHostAccess(context);
}

}  // namespace workbook::trace
