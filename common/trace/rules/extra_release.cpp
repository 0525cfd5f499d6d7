// A reference is given up that was never taken. The call succeeds all the same: an error from a
// destructor would hide the finding behind a crash.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class ExtraRelease : public HostRule {
 public:
  using HostRule::HostRule;

  void on_release(const Object& object) override {
    if (object.may_release(model_.in_answer)) return;
    report(object.references > 0 ? "release-of-borrowed-object" : "double-release",
           {{"call", model_.call.name}, {"object", facts_of(object.type).one}});
  }

  // The event has had a reference of its own for the time of the callback.
  void on_callback_return(const CommandNode& command, const Object& event) override {
    if (event.references == 0) report_at(command.frames, "callback-releases-event");
  }
};

}  // namespace

HostRule* new_extra_release_rule(const RuleContext& context) {
  return new ExtraRelease(context);
}

}  // namespace workbook::trace
