// An object that the answer has created or retained is never released.
#include <utility>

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
      Fields fields = {{"object", facts.noun}, {"release", facts.release}};
      if (object.answers_own) fields.emplace_back("call", object.made_by);
      if (!object.answers_own) fields.emplace_back("borrowed", "");
      const bool retained = has_extra_retain(object);
      fields.emplace_back(retained ? "retain" : "not_retained", retained ? object.retained_by : "");
      report_at(retained ? object.retained_at : object.frames, "object-leak", std::move(fields));
    }
  }

 private:
  // A copy of an object of opencl.hpp retains too, at least three calls further down, and its
  // destructor makes up for that.
  static bool has_extra_retain(const Object& object) {
    return !object.retained_by.empty() &&
           (!object.answers_own || object.retained_at.size() < object.frames.size() + 2);
  }
};

}  // namespace

HostRule* new_leak_rule(const RuleContext& context) {
  return new Leak(context);
}

}  // namespace workbook::trace
