// A native function does what code inside the driver must not do.
#include "trace/rules/rule.hpp"
#include "verdict/wording/host.hpp"

namespace workbook::trace {
namespace {

class NativeFunction : public HostRule {
 public:
  using HostRule::HostRule;

  void on_ran(CommandNode& command) override {
    if (command.type != CL_COMMAND_NATIVE_KERNEL) return;
    const NativeRun& run = command.details.native_run;
    if (!run.opencl_call.empty()) {
      report_at(command.frames, "native-calls-opencl", {{"call", run.opencl_call}});
    } else if (run.threw) {
      report_at(command.frames, "native-throws");
    } else if (run.overrun_bytes > 0) {
      report_at(command.frames, "native-overrun", {{"bytes", run.overrun_bytes}});
    }
    if (options_.report)
      options_.report({ReportEntry::Type::unchecked, unchecked_in_native_function()});
  }
};

}  // namespace

HostRule* new_native_function_rule(const RuleContext& context) {
  return new NativeFunction(context);
}

}  // namespace workbook::trace
