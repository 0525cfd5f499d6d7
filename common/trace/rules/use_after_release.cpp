// A call is given an object that has been released.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class UseAfterRelease : public HostRule {
 public:
  using HostRule::HostRule;

  void on_use(const Object& object) override {
    if (model_.objects.alive(object)) return;
    const ObjectTypeFacts facts = facts_of(object.type);
    report("use-after-release", {{"call", model_.call.name}, {"object", facts.one}});
    if (options_.enforce || !object.withheld) return_error(facts.invalid);
  }
};

}  // namespace

HostRule* new_use_after_release_rule(const RuleContext& context) {
  return new UseAfterRelease(context);
}

}  // namespace workbook::trace
