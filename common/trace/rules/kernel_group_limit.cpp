// A group has more work-items than its kernel allows.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class KernelGroupLimit : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& launch) override {
    if (launch.kernel == nullptr || !options_.kernel_group_limit) return;
    const std::size_t limit = options_.kernel_group_limit(launch.kernel);
    if (items_in(launch.local) <= limit) return;
    reject_if_enforced(CL_INVALID_WORK_GROUP_SIZE, "group-too-large-for-kernel",
                       {{"items", items_in(launch.local)}, {"limit", limit}});
  }
};

}  // namespace

HostRule* new_kernel_group_limit_rule(const RuleContext& context) {
  return new KernelGroupLimit(context);
}

}  // namespace workbook::trace
