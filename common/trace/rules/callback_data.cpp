// The data of an event's callback is gone before the callback has started.
#include <functional>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class CallbackData : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clSetEventCallback(cl_event event, cl_int /*status*/,
                                 void(CL_CALLBACK* /*function*/)(cl_event, cl_int, void*),
                                 void* data) override {
    const std::size_t command = model_.objects.get(event, ObjectType::event).command;
    pending_.push_back({command, static_cast<const char*>(data), model_.call.frames});
  }

  void on_answer_call_end(const ApiCall& call, const CallError* error) override {
    if (error == nullptr) return;
    std::erase_if(pending_, [&](const Pending& one) { return one.frames == call.frames; });
  }

  void on_callback(const CommandNode& command) override {
    std::erase_if(pending_, [&](const Pending& one) { return one.command == command.id; });
  }

  void on_host_free(const char* begin, const char* end) override {
    std::erase_if(pending_, [&](const Pending& one) {
      if (std::less<>{}(one.data, begin) || !std::less<>{}(one.data, end)) return false;
      report_at(one.frames, "callback-data-freed");
      return true;
    });
  }

 private:
  struct Pending {
    std::size_t command;
    const char* data;
    os::Frames frames;
  };

  std::vector<Pending> pending_;
};

}  // namespace

HostRule* new_callback_data_rule(const RuleContext& context) {
  return new CallbackData(context);
}

}  // namespace workbook::trace
