// The error conditions of a launch. A traced launch reaches the driver in another shape, so the
// driver cannot see to them.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class InvalidLaunch : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    const Object& kernel = *launch.details.kernel;
    if (!kernel.parent->built_for.contains(launch.device))
      return_error(CL_INVALID_PROGRAM_EXECUTABLE, "program-not-built-for-device");
    require_valid_range(launch);
    for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
      if (kernel.arguments[i].set) continue;
      return_error(CL_INVALID_KERNEL_ARGS, "argument-not-set",
                   {{"index", i},
                    {"kernel", kernel.kernel_name},
                    {"parameter", declaration_of(kernel.parameters[i])}});
    }
    const auto stated = ask<Ids>(device_, &Api::clGetKernelWorkGroupInfo, launch.kernel,
                                 launch.device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (stated != Ids{} && stated != launch.local) {
      return_error(CL_INVALID_WORK_GROUP_SIZE, "required-group-size",
                   {{"size", describe(stated, 3)}});
    }
  }

 private:
  // Far more than any check needs, and few enough to stop a size that has gone below zero.
  static constexpr std::size_t kMostItems = std::size_t{1} << 31;

  static void require_valid_range(const Command& launch) {
    for (unsigned d = 0; d < launch.dimensions; ++d) {
      if (launch.global[d] != 0 && launch.global[d] <= kMostItems) continue;
      return_error(CL_INVALID_GLOBAL_WORK_SIZE, "global-size",
                   {{"global", launch.global[d]}, {"dimension", d}});
    }
    for (unsigned d = 0; d < launch.dimensions; ++d) {
      if (launch.offset[d] + launch.global[d] < launch.offset[d])
        return_error(CL_INVALID_GLOBAL_OFFSET, "global-offset", {{"dimension", d}});
    }
    for (unsigned d = 0; d < launch.dimensions && launch.local != Ids{}; ++d) {
      if (launch.local[d] != 0 && launch.global[d] % launch.local[d] == 0) continue;
      return_error(CL_INVALID_WORK_GROUP_SIZE, "local-size-does-not-divide",
                   {{"local", launch.local[d]},
                    {"global", launch.global[d]},
                    launch.dimensions > 1 ? Field("dimension", d) : Field("one_dimension", "")});
    }
  }
};

}  // namespace

HostRule* new_invalid_launch_rule(const RuleContext& context) {
  return new InvalidLaunch(context);
}

}  // namespace workbook::trace
