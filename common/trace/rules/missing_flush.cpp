// The host waits for a command that a driver may hold back for ever, since nothing has flushed it.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MissingFlush : public HostRule {
 public:
  using HostRule::HostRule;

  void on_wait(const CommandNode& command) override {
    if (const Command* idle = model_.commands.first_unflushed(command)) {
      report_at(idle->frames, "dependency-not-flushed",
                {{"command", command.name}, {"idle", idle->name}});
    }
  }

  void on_poll(const CommandNode& command) override {
    if (command.polls >= kMostIdlePolls && model_.commands.first_unflushed(command) != nullptr)
      report("poll-without-flush", {{"command", command.name}});
  }
};

}  // namespace

HostRule* new_missing_flush_rule(const RuleContext& context) {
  return new MissingFlush(context);
}

}  // namespace workbook::trace
