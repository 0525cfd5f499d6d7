// The host waits for a command that only the host could let go.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class Deadlock : public HostRule {
 public:
  using HostRule::HostRule;

  void on_wait(const CommandNode& command) override {
    if (command.ran) return;
    report("wait-for-unset-user-event", {{"call", model_.call.name}, {"command", command.name}});
    require_success(CL_INVALID_OPERATION);  // The driver would never return.
  }
};

}  // namespace

HostRule* new_deadlock_rule(const RuleContext& context) {
  return new Deadlock(context);
}

}  // namespace workbook::trace
