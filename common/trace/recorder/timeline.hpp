/// \file
/// The order of commands: what is certain to come before what, and what the host knows of it.
#pragma once

#include "trace/recorder.hpp"

namespace workbook::trace {

/// The parameters that every clEnqueue… function has.
struct Enqueue {
  cl_command_queue queue;
  cl_uint wait_count;
  const cl_event* wait_list;
  cl_event* event_out;
  bool blocking = false;
};

/// Moments in a command's life at which its maker wants to act.
struct Hooks {
  std::function<void(Command&)> before_run{};
  /// Does the command's work, once all that it waits for has ended.
  std::function<void(Command&)> in_place_of_driver{};
  std::function<void(Command&)> after_run{};
  std::function<void(Command&)> when_seen{};  ///< The host has learnt that it is complete.
};

/// Hands a command to the driver, without blocking, and returns the driver's code.
using Issue = std::function<cl_int(cl_uint wait_count, const cl_event* wait_list, cl_event* event)>;

/// Records the command, issues it, and runs it to its end unless a user event holds it back.
Command& submit(const Enqueue& enqueue, Command command, const Issue& issue, Hooks hooks = {});

/// The driver may give a later queue the same address, and that one starts with no past.
void forget_queue(cl_command_queue queue);

void add_user_event(cl_event event);
void complete_user_event(Command& command, cl_int status);

void flush(cl_command_queue queue);
void finish(cl_command_queue queue);
/// The host waits for the command.
void wait_for(Command& command);
/// The status that the host gets to see. A command is never complete the first time it is asked.
cl_int poll(Command& command);
bool seen(const Command& command);
/// What the host knows to have finished.
const Past& host_past();

using Callback = void(CL_CALLBACK*)(cl_event, cl_int, void*);
/// Calls back once the command has run and has been flushed.
void add_callback(Command& command, cl_int status, Callback callback, void* data);
void finish_callbacks();

/// The command behind a live event; otherwise the call is refused.
Command& command_for(cl_event event);
/// Puts every command into the past, so that the next check starts afresh.
void abandon_commands();

/// Reports if `command` and an earlier one use the same bytes in no certain order.
void find_hazards(Command& command);

}  // namespace workbook::trace
