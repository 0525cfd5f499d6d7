// The host may use the result of a read before it has waited for the read.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class EarlyRead : public HostRule {
 public:
  using HostRule::HostRule;

  void on_ran(CommandNode& command) override {
    if (command.details.host.is_destination && !command.blocking)
      suspect_at(command.frames, "read-used-before-wait", {{"command", command.name}});
  }

  void on_polled(const CommandNode& command) override {
    if (!command.details.host.is_destination) return;
    suspect_at(command.polled_at, "read-used-before-wait",
               {{"command", command.name}, {"polled", ""}});
  }
};

}  // namespace

HostRule* new_early_read_rule(const RuleContext& context) {
  return new EarlyRead(context);
}

}  // namespace workbook::trace
