// A group has more work-items than the device allows, in all or in one dimension.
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
    if (items <= limit) return check_sides(launch);
    reject_if_enforced(CL_INVALID_WORK_GROUP_SIZE,
                       items > in_all ? "group-larger-than-launch" : "group-too-large",
                       {{"items", items}, {"limit", limit}, {"in_all", in_all}});
  }

 private:
  void check_sides(const Command& launch) const {
    const auto limits = device_info<Ids>(device_, launch.device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    for (unsigned d = 0; d < launch.dimensions; ++d) {
      if (limits[d] == 0 || launch.local[d] <= limits[d]) continue;
      reject_if_enforced(CL_INVALID_WORK_ITEM_SIZE, "group-side-too-large",
                         {{"items", launch.local[d]}, {"dimension", d}, {"limit", limits[d]}});
    }
  }
};

}  // namespace

HostRule* new_device_group_limit_rule(const RuleContext& context) {
  return new DeviceGroupLimit(context);
}

}  // namespace workbook::trace
