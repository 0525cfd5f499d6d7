#include "trace/intercept/tracker.hpp"

#include <utility>

#include "text/text.hpp"
#include "trace/model/heap.hpp"

namespace workbook::trace {
namespace {

struct EventCallback {
  Model& model;
  CommandNode& command;
  cl_int status;
  std::function<void(cl_int)> function;
};

void CL_CALLBACK call_back(cl_event event, cl_int status, void* data) {
  const EventCallback& callback = *static_cast<EventCallback*>(data);
  Model& model = callback.model;
  const RunningScope recorder(Running::other);
  std::unique_lock lock(model.mutex);
  // It is not the call that happens to be under way that learns of the command's end.
  ApiCall interrupted = std::exchange(model.call, {});
  if (callback.status == CL_COMPLETE) model.see(callback.command);
  model.call = std::move(interrupted);
  Object& object = *model.objects.look_up(event);
  ++object.references;  // The event lives until its callbacks have run.
  model.before(&Observer::on_callback, callback.command);
  lock.unlock();
  {
    const CallbackScope scope;
    callback.function(status);
  }
  lock.lock();
  model.after(&Observer::on_callback_return, callback.command, object);
  if (object.references > 0) --object.references;
  --callback.command.callbacks_due;
}

}  // namespace

std::vector<cl_event> Tracker::accept(const Enqueue& enqueue, CommandNode fresh) {
  const Object& queue = model_.use(enqueue.queue, ObjectType::queue);
  CommandGraph& commands = model_.commands;
  CommandNode& command = commands.issuing() = std::move(fresh);
  command.id = commands.size();
  command.queue = enqueue.queue;
  command.device = queue.devices.front();
  command.frames = model_.call.frames;
  command.in_order = (queue.properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  command.blocking = enqueue.blocking != CL_FALSE;
  for (cl_mem buffer : command.buffers) {
    if (buffer != nullptr) require_same_context(queue, *model_.objects.look_up(buffer));
  }
  for (const Allocation* allocation : command.details.allocations)
    require_same_context(queue, *model_.objects.look_up(allocation->context));
  for (cl_uint i = 0; enqueue.wait_list != nullptr && i < enqueue.waits; ++i)
    command.details.replaces_awaited_event |= &enqueue.wait_list[i] == enqueue.event_out;
  model_.before(&Observer::on_enqueue, command);
  if (model_.in_answer && model_.name_command) command.name = model_.name_command(command);

  if ((enqueue.waits == 0) != (enqueue.wait_list == nullptr))
    return_error(CL_INVALID_EVENT_WAIT_LIST);
  for (cl_uint i = 0; i < enqueue.waits; ++i) {
    const Object* event = model_.objects.look_up(enqueue.wait_list[i]);
    if (event == nullptr) return_error(CL_INVALID_EVENT_WAIT_LIST);
    command.wait_list.push_back(model_.command_of(enqueue.wait_list[i]).id);
    require_same_context(queue, *event);
  }
  command.behind = model_.behind_caller();
  commands.link(command, queue);
  if (commands.all_before(command, &CommandNode::ran)) model_.start(command);

  // The device is told of all that is still to end, whatever its kind of queue implies.
  std::vector<cl_event> waits;
  for (const std::size_t id : command.after) {
    if (!commands.at(id).done_in_driver) waits.push_back(commands.at(id).event);
  }
  return waits;
}

CommandNode& Tracker::record(const Enqueue& enqueue) {
  CommandNode& command = model_.commands.add();
  model_.call.commands = {command.id, command.id + 1};
  Object& queue = *model_.objects.look_up(enqueue.queue);
  model_.create({.type = ObjectType::event,
                 .references = enqueue.event_out != nullptr ? 1 : 0,
                 .handle = command.event,
                 .parent = &queue,
                 .command = command.id});
  // The device's first reference is the recorder's, until the host has seen the command end.
  if (enqueue.event_out != nullptr) device_.clRetainEvent(*enqueue.event_out = command.event);
  if (command.in_order || command.type == CL_COMMAND_BARRIER) queue.fence = command.id;
  if (command.started) model_.run(command);
  if (command.blocking) wait_for(command);
  const HostRegion& host = command.details.host;
  if (!host.spans.empty() && !command.details.mapping) {
    Recording& recording = model_.recording;
    (host.is_destination ? recording.bytes_to_host : recording.bytes_to_device) += command.bytes;
  }
  return command;
}

CommandNode& Tracker::submit_marker(const Enqueue& enqueue, CommandNode command) {
  return submit(enqueue, std::move(command), [&](auto... events) {
    device_.clEnqueueMarkerWithWaitList(enqueue.queue, events...);
  });
}

void Tracker::flush(cl_command_queue queue) {
  bool any = false;
  for (CommandNode* command : model_.commands.unseen()) {
    if (command->queue != queue || std::exchange(command->flushed, true)) continue;
    model_.call.flushed.push_back(command->id);
    any = any || !command->done_in_driver;
  }
  if (any) device_.clFlush(queue);
  model_.after(&Observer::on_progress);
}

void Tracker::wait_for(CommandNode& command) {
  model_.call.blocked = true;
  flush(command.queue);
  // A callback that is on its way may yet set the user event.
  if (!command.ran) model_.before(&Observer::on_idle);
  model_.before(&Observer::on_block, command);
  model_.before(&Observer::on_wait, command);
  if (!command.done_in_driver) device_.clWaitForEvents(1, &command.event);
  model_.see(command);
  if (command.error < 0) return_error(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

void Tracker::add_callback(CommandNode& command, cl_int status,
                           std::function<void(cl_int)> function) {
  const auto callback =
      std::make_shared<EventCallback>(EventCallback{model_, command, status, std::move(function)});
  command.kept_for_driver.push_back(callback);
  ++command.callbacks_due;
  device_.clSetEventCallback(command.event, status, call_back, callback.get());
}

std::string BuildOptions::with_defaults(const std::string& options) const {
  return contains(options, "-cl-std=") ? options : options + default_options;
}

std::string build_log_of(Api& api, cl_program program, cl_device_id device) {
  std::string log;
  status_of([&] {
    log = ask_text(api, &Api::clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
  });
  return std::string(trim(log));
}

void build_with_retries(Api& api, cl_program program, const std::vector<cl_device_id>& devices,
                        const char* options) {
  constexpr int kTries = 3;
  for (int tried = 1;; ++tried) {
    try {
      return api.clBuildProgram(program, static_cast<cl_uint>(devices.size()), devices.data(),
                                options, nullptr, nullptr);
    } catch (const CallError& error) {
      if (error.code != CL_BUILD_PROGRAM_FAILURE) throw;
    }
    const std::string log = build_log_of(api, program, devices.front());
    if (tried == kTries || contains(lower_case(log), "error"))
      throw CallError{.code = CL_BUILD_PROGRAM_FAILURE,
                      .rule = "program-build-failed",
                      .fields = {{"log", shorten(log, 400)}},
                      .is_final = true};
  }
}

}  // namespace workbook::trace
