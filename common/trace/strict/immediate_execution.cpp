// The driver runs each command to its end as soon as no user event holds it back. But the status
// that the host sees lags behind: it waits for a flush, and only on a device that calls back at
// once is it complete the first time.
#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class ImmediateExecution : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void on_ran(CommandNode& command) override {
    next_.clWaitForEvents(1, &command.event);
    command.done_in_driver = true;
  }

  void clGetEventInfo(cl_event event, cl_event_info what, size_t room, void* value,
                      size_t* size_out) override {
    if (what != CL_EVENT_COMMAND_EXECUTION_STATUS)
      return next_.clGetEventInfo(event, what, room, value, size_out);
    Reply{room, value, size_out}.with(
        lagging_status(model_.commands.at(model_.objects.look_up(event)->command)));
  }

 private:
  [[nodiscard]] cl_int lagging_status(const CommandNode& command) const {
    if (command.polls < kMostIdlePolls && model_.commands.first_unflushed(command) != nullptr)
      return CL_QUEUED;
    const bool lags = model_.in_answer && !options_.traits.calls_back_at_once;
    return lags && command.polls == 1 ? CL_RUNNING : CL_COMPLETE;
  }
};

}  // namespace

void add_immediate_execution(LayerStack& stack, const StrictOptions& options) {
  stack.push<ImmediateExecution>(options);
}

}  // namespace workbook::trace
