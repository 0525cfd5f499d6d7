// An object that the answer has created or retained is never released.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class Leak : public HostRule {
 public:
  using HostRule::HostRule;

  void on_check_end() override {
    for (const Object& object : model_.objects.all()) {
      if (!object.answer_holds || object.references <= object.kept) continue;
      const ObjectTypeFacts facts = facts_of(object.type);
      report_at(object.frames, "object-leak",
                {{"object", facts.noun}, {"call", object.made_by}, {"release", facts.release}});
    }
  }
};

}  // namespace

HostRule* new_leak_rule(const RuleContext& context) {
  return new Leak(context);
}

}  // namespace workbook::trace
