// A group has more work-items than the device allows.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class DeviceGroupLimit : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& launch) override {
    const std::size_t items = items_in(launch.local);
    const std::size_t in_all = items_in(launch.global);
    if (items == 0 || in_all == 0) return;
    const auto limit = ask<std::size_t>(device_, &Api::clGetDeviceInfo, launch.device,
                                        CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (items <= limit) return;
    reject_if_enforced(CL_INVALID_WORK_GROUP_SIZE,
                       items > in_all ? "group-larger-than-launch" : "group-too-large",
                       {{"items", items}, {"limit", limit}, {"in_all", in_all}});
  }
};

}  // namespace

HostRule* new_device_group_limit_rule(const RuleContext& context) {
  return new DeviceGroupLimit(context);
}

}  // namespace workbook::trace
