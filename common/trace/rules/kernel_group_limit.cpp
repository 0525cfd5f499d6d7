// A group has more work-items than its kernel allows.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class KernelGroupLimit : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& launch) override {
    const std::size_t items = items_in(launch.local);
    if (launch.kernel == nullptr || items == 0) return;
    const auto limit = ask<std::size_t>(device_, &Api::clGetKernelWorkGroupInfo, launch.kernel,
                                        launch.device, CL_KERNEL_WORK_GROUP_SIZE);
    // A group that is too large for the device has a rule of its own.
    if (items <= limit ||
        items > device_info<std::size_t>(device_, launch.device, CL_DEVICE_MAX_WORK_GROUP_SIZE))
      return;
    reject_if_enforced(CL_INVALID_WORK_GROUP_SIZE, "group-too-large-for-kernel",
                       {{"items", items}, {"limit", limit}, {"kernel", launch.kernel_name}});
  }
};

}  // namespace

HostRule* new_kernel_group_limit_rule(const RuleContext& context) {
  return new KernelGroupLimit(context);
}

}  // namespace workbook::trace
