// Follows events, markers and barriers.
#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class EventTracker : public Tracker {
 public:
  using Tracker::Tracker;

  void clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint waits, const cl_event* wait_list,
                                   cl_event* event) override {
    submit_marker({queue, waits, wait_list, event}, {CL_COMMAND_MARKER, "the marker"});
  }

  void clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint waits,
                                    const cl_event* wait_list, cl_event* event) override {
    submit_marker({queue, waits, wait_list, event}, {CL_COMMAND_BARRIER, "the barrier"});
  }

  void clWaitForEvents(cl_uint count, const cl_event* list) override {
    for (cl_uint i = 0; i < count; ++i) {
      require_same_context(model_.objects.get(list[0], ObjectType::event),
                           model_.objects.get(list[i], ObjectType::event));
    }
    for (cl_uint i = 0; i < count; ++i) flush(model_.command_of(list[i]).queue);
    for (cl_uint i = 0; i < count; ++i) wait_for(model_.command_of(list[i]));
  }

  cl_event clCreateUserEvent(cl_context context) override {
    Object& parent = model_.use(context, ObjectType::context);
    CommandNode& fresh = model_.commands.issuing() = {CL_COMMAND_USER, "the user event"};
    fresh.id = model_.commands.size();
    fresh.event = device_.clCreateUserEvent(context);
    fresh.frames = model_.call.frames;
    fresh.flushed = true;
    const CommandNode& command = model_.commands.add();
    model_.call.commands = {command.id, command.id + 1};
    model_.create({.type = ObjectType::event,
                   .handle = command.event,
                   .parent = &parent,
                   .command = command.id});
    return command.event;
  }

  void clSetUserEventStatus(cl_event event, cl_int status) override {
    CommandGraph& commands = model_.commands;
    CommandNode& gate = model_.command_of(event);
    const bool of_earlier_check = commands.seen(gate);
    gate.past = commands.host();
    gate.behind = model_.behind_caller();
    gate.started = gate.ran = gate.done_in_driver = true;
    gate.error = status;
    commands.host().add(gate.id);
    commands.finished().add(gate.id);

    std::vector<CommandNode*> let_go = start_unblocked();
    // Drivers differ in how they survive a failed event, so its commands are just never let go.
    // Nor are those of an earlier check, whose memory is gone.
    if (status == CL_COMPLETE && !of_earlier_check) device_.clSetUserEventStatus(event, status);
    // Other threads may enqueue more behind them while they run.
    for (; !let_go.empty(); let_go = start_unblocked()) {
      for (CommandNode* command : let_go) model_.run(*command);
    }
    model_.after(&Observer::on_progress);
  }

  void clSetEventCallback(cl_event event, cl_int status,
                          void(CL_CALLBACK* function)(cl_event, cl_int, void*),
                          void* data) override {
    add_callback(model_.command_of(event), status,
                 [=](cl_int reached) { function(event, reached, data); });
  }

  void clRetainEvent(cl_event event) override {
    retain(event, ObjectType::event, &Api::clRetainEvent);
  }

  void clReleaseEvent(cl_event event) override {
    release(event, ObjectType::event, &Api::clReleaseEvent);
  }

  void on_seen(CommandNode& command) override {
    if (command.type != CL_COMMAND_USER) device_.clReleaseEvent(command.event);
  }

  void clGetEventInfo(cl_event event, cl_event_info what, size_t room, void* value,
                      size_t* size_out) override {
    const Object& object = model_.use(event, ObjectType::event);
    CommandNode& command = model_.commands.at(object.command);
    const Reply reply{room, value, size_out};
    if (what == CL_EVENT_COMMAND_EXECUTION_STATUS) return reply.with(poll(command));
    if (what == CL_EVENT_COMMAND_TYPE) return reply.with(command.type);
    if (what == CL_EVENT_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(device_, &Api::clGetEventInfo, event, what);
  }

 private:
  std::vector<CommandNode*> start_unblocked() {
    std::vector<CommandNode*> started;
    for (CommandNode* command : model_.commands.unseen()) {
      if (command->started || command->type == CL_COMMAND_USER ||
          !model_.commands.all_before(*command, &CommandNode::started))
        continue;
      model_.start(*command);
      started.push_back(command);
    }
    return started;
  }

  cl_int poll(CommandNode& command) {
    if (!command.ran) return command.flushed ? CL_SUBMITTED : CL_QUEUED;
    if (model_.commands.finished().contains(command.id)) return command.error;
    ++command.polls;
    model_.before(&Observer::on_poll, command);
    const cl_int status = command.error != CL_SUCCESS
                              ? command.error
                              : ask<cl_int>(device_, &Api::clGetEventInfo, command.event,
                                            CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status > CL_COMPLETE) return status;
    model_.call.blocked = true;
    // A failed command has no results to make visible.
    status == CL_COMPLETE ? model_.see_status(command) : model_.see(command);
    return status;
  }
};

}  // namespace

void track_events(LayerStack& stack, Api& device) {
  stack.push<EventTracker>(device);
}

}  // namespace workbook::trace
