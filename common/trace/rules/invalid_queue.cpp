// The error conditions of the functions that create a queue.
#include <algorithm>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class InvalidQueue : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clCreateCommandQueue(cl_context context, cl_device_id device,
                                   cl_command_queue_properties /*bits*/) override {
    const auto& devices = model_.objects.get(context, ObjectType::context).devices;
    if (std::count(devices.begin(), devices.end(), device) > 0) return;
    return_error(CL_INVALID_DEVICE,
                 model_.objects.root_of(device) == device ? "" : "sub-device-not-in-context");
  }

#ifdef CL_VERSION_2_0
  void before_clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                 const cl_queue_properties* properties) override {
    for (const auto* entry = properties; entry != nullptr && *entry != 0; entry += 2) {
      if (*entry < kLowestPropertyName)
        return_error(CL_INVALID_VALUE, "queue-property-name", {{"index", entry - properties}});
    }
    const cl_command_queue_properties bits = queue_bits_in(properties);
    before_clCreateCommandQueue(context, device, bits);
    if (!is_device_queue(bits)) return;
    if ((bits & CL_QUEUE_ON_DEVICE) == 0)
      return_error(CL_INVALID_VALUE, "default-queue-not-on-device");
    if ((bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
      return_error(CL_INVALID_VALUE, "device-queue-in-order");
  }
#endif
};

}  // namespace

HostRule* new_invalid_queue_rule(const RuleContext& context) {
  return new InvalidQueue(context);
}

}  // namespace workbook::trace
