// Shared virtual memory is freed twice, too early, or never.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class SvmFree : public HostRule {
 public:
  using HostRule::HostRule;

  void on_svm_free(const void* pointer, bool enqueued) override {
    const Allocation* allocation = model_.memory.allocation_at(pointer);
    if (allocation == nullptr || allocation->start != pointer || allocation->freed)
      return report("svm-double-free", {{"call", model_.call.name}});
    if (enqueued) return;
    for (const std::size_t id : allocation->users) {
      const CommandNode& user = model_.commands.at(id);
      if (model_.commands.seen(user)) continue;
      return report(
          "svm-free-before-wait",
          {{"command", user.name}, {user.polled_at.empty() ? "not_polled" : "polled", ""}});
    }
  }

  void on_check_end() override {
    const std::list<Allocation>& all = model_.memory.allocations;
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views.
    for (auto allocation = all.rbegin(); allocation != all.rend(); ++allocation) {
      if (!allocation->freed) report_at(allocation->frames, "svm-leak");
    }
  }
};

}  // namespace

HostRule* new_svm_free_rule(const RuleContext& context) {
  return new SvmFree(context);
}

}  // namespace workbook::trace
