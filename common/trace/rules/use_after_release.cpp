// A call is given an object whose last reference has been released, or launches a kernel that has
// such an argument.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class UseAfterRelease : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clEnqueueNDRangeKernel(cl_command_queue /*queue*/, cl_kernel kernel,
                                     cl_uint /*dimensions*/, const size_t* /*offset*/,
                                     const size_t* /*global*/, const size_t* /*local*/,
                                     cl_uint /*waits*/, const cl_event* /*wait_list*/,
                                     cl_event* /*event*/) override {
    const Object& launched = model_.objects.get(kernel, ObjectType::kernel);
    for (std::size_t i = 0; launched.references > 0 && i < launched.arguments.size(); ++i) {
      const Argument& argument = launched.arguments[i];
      if (argument.object == nullptr) continue;
      const Object* object = model_.objects.look_up(argument.object);
      if (object != nullptr && object->serial != argument.serial) object = nullptr;
      if (object != nullptr && is_valid(*object)) continue;
      const bool by_answer = object != nullptr && !object->released_at.empty();
      report_at(by_answer ? object->released_at : model_.call.frames, "argument-released",
                {{"index", i},
                 {"kernel", launched.kernel_name},
                 {"parameter", declaration_of(launched.parameters[i])},
                 {by_answer ? "released_here" : "released_by_caller", ""}});
      if (object == nullptr) require_success(CL_INVALID_KERNEL_ARGS);
      released_arguments_.insert(object);
      refuse(*object);
    }
  }

  void on_use(const Object& object) override {
    if (model_.call.name.starts_with("clGet")) note_query(object);
    if (is_valid(object) || released_arguments_.contains(&object)) return;
    report("use-after-release",
           {{"call", model_.call.name}, {"object", facts_of(object.type).one}});
    refuse(object);
  }

  void on_answer_call_end(const ApiCall& /*call*/, const CallError* /*error*/) override {
    released_arguments_.clear();
  }

 private:
  // An object that only its children keep alive is out of the program's reach, unless a query about
  // one of them has returned it.
  [[nodiscard]] bool is_valid(const Object& object) const {
    if (object.references > 0) return true;
    const bool in_reach =
        !model_.in_answer || !object.answers_own || queried_.contains(object.handle);
    return in_reach && model_.objects.alive(object);
  }

  void note_query(const Object& child) {
    for (const Object* object = &child; object != nullptr; object = object->parent) {
      if (object != &child) queried_.insert(object->handle);
      queried_.insert(object->devices.begin(), object->devices.end());
    }
  }

  void refuse(const Object& object) const {
    if (options_.enforce || !(object.withheld || model_.objects.alive(object)))
      require_success(facts_of(object.type).invalid);
  }

  std::set<const void*> queried_;
  std::set<const Object*> released_arguments_;  // Those of the current call, which are reported.
};

}  // namespace

HostRule* new_use_after_release_rule(const RuleContext& context) {
  return new UseAfterRelease(context);
}

}  // namespace workbook::trace
