// The error conditions of the functions that take an event.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class InvalidEvent : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clWaitForEvents(cl_uint count, const cl_event* list) override {
    if (count == 0 || list == nullptr) return_error(CL_INVALID_VALUE, "empty-event-list");
  }

  void on_enqueue(CommandNode& command) override {
    if (command.details.replaces_awaited_event)
      report("event-in-own-wait-list", {{"call", model_.call.name}});
  }

  void before_clSetUserEventStatus(cl_event event, cl_int status) override {
    const Command& command = model_.command_of(event);
    if (command.type != CL_COMMAND_USER) return_error(CL_INVALID_EVENT, "not-a-user-event");
    if (status > CL_COMPLETE) return_error(CL_INVALID_VALUE, "user-event-status");
    if (command.ran) return_error(CL_INVALID_OPERATION, "user-event-set-twice");
  }

  void before_clSetEventCallback(cl_event /*event*/, cl_int status,
                                 void(CL_CALLBACK* callback)(cl_event, cl_int, void*),
                                 void* /*data*/) override {
    if (callback == nullptr || status < CL_COMPLETE || status > CL_SUBMITTED)
      return_error(CL_INVALID_VALUE, "callback-parameters");
  }

  void before_clGetEventProfilingInfo(cl_event event, cl_profiling_info /*what*/, size_t /*room*/,
                                      void* /*value*/, size_t* /*size_out*/) override {
    const Object* queue = model_.objects.look_up(model_.command_of(event).queue);
    if (queue == nullptr || (queue->properties & CL_QUEUE_PROFILING_ENABLE) == 0)
      return_error(CL_PROFILING_INFO_NOT_AVAILABLE, "profiling-not-enabled");
  }
};

}  // namespace

HostRule* new_invalid_event_rule(const RuleContext& context) {
  return new InvalidEvent(context);
}

}  // namespace workbook::trace
