// Something is released while a user event holds a command back. The answer cannot know when a user
// event of its caller's is set, so only its own count.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class UnsetUserEvent : public HostRule {
 public:
  using HostRule::HostRule;

  void on_create(Object& object) override {
    if (object.type != ObjectType::event || !object.answers_own) return;
    if (model_.commands.at(object.command).type == CL_COMMAND_USER) gates_.push_back(&object);
  }

  void on_release(const Object& object) override {
    if (!model_.in_answer) return;
    std::erase_if(gates_,
                  [&](const Object* gate) { return model_.commands.at(gate->command).ran; });
    for (const Object* gate : gates_) {
      const Command* held = first_held_by(gate->command);
      if (held == nullptr) continue;
      if (object.type != ObjectType::event) {
        return report("release-before-user-event", {{"call", model_.call.name},
                                                    {"object", facts_of(object.type).one},
                                                    {"command", held->name}});
      }
      if (&object == gate && gate->references == 1)
        report_at(gate->frames, "user-event-never-set", {{"command", held->name}});
    }
  }

 private:
  [[nodiscard]] const Command* first_held_by(std::size_t gate) const {
    for (const CommandNode* command : model_.commands.unseen()) {
      if (command->past.contains(gate)) return command;
    }
    return nullptr;
  }

  std::vector<const Object*> gates_;
};

}  // namespace

HostRule* new_unset_user_event_rule(const RuleContext& context) {
  return new UnsetUserEvent(context);
}

}  // namespace workbook::trace
