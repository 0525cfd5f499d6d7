#include "trace/recorder/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <thread>
#include <utility>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/script.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/tracing.hpp"

namespace workbook::trace {
namespace {

// A loop that polls this often without a flush might never end on another driver.
constexpr int kMostIdlePolls = 100;

thread_local bool on_callback_thread = false;

struct PendingCallback {
  cl_int status;
  Callback function;
  void* data;
};

struct Entry {
  Command command{};
  Hooks hooks{};
  std::vector<std::size_t> after{};  // The commands that it waits for directly.
  cl_int error = CL_SUCCESS;         // Negative if it depends on a failed user event.
  bool prepared = false;
  int polls = 0;
  std::vector<PendingCallback> callbacks{};
};

struct Timeline {
  std::deque<Entry> entries;
  Past host;
  // What a queue's next command must wait for: its last command if it is in order, else its last
  // barrier.
  std::map<cl_command_queue, std::size_t> fences;
  std::vector<std::thread> callback_threads;
  std::size_t first_of_check = 0;
};

Timeline& timeline() {
  static Timeline line;
  return line;
}

Entry& entry_at(std::size_t id) {
  return timeline().entries[id];
}

// The commands of which the host does not know that they have finished, oldest first.
std::vector<std::size_t> unseen() {
  std::vector<std::size_t> ids;
  for (std::size_t id = timeline().host.all_below; id < command_count(); ++id) {
    if (!timeline().host.contains(id)) ids.push_back(id);
  }
  return ids;
}

void inherit_past(Entry& entry) {
  for (const std::size_t id : entry.after) {
    entry.command.past.add(command_at(id).past);
    entry.command.past.add(id);
    entry.error = std::min(entry.error, entry_at(id).error);
  }
}

bool all_before(const Entry& entry, bool (*test)(const Entry&)) {
  return std::all_of(entry.after.begin(), entry.after.end(),
                     [&](std::size_t id) { return test(entry_at(id)); });
}

bool has_run(const Entry& entry) {
  return entry.command.ran;
}

void prepare(Entry& entry) {
  inherit_past(entry);
  entry.prepared = true;
  if (entry.hooks.before_run && entry.error == CL_SUCCESS) entry.hooks.before_run(entry.command);
}

void run(Entry& entry) {
  entry.command.ran = true;
  if (entry.error != CL_SUCCESS) return;
  if (entry.hooks.in_place_of_driver) entry.hooks.in_place_of_driver(entry.command);
  if (!plain()) ok(DRIVER(clWaitForEvents)(1, &entry.command.event));
  if (entry.hooks.after_run) entry.hooks.after_run(entry.command);
  if (!entry.hooks.in_place_of_driver) note_written(entry.command);
  find_hazards(entry.command);
}

const Command* first_unflushed(const Command& last) {
  for (const std::size_t id : unseen()) {
    if ((id == last.id || last.past.contains(id)) && !command_at(id).flushed)
      return &command_at(id);
  }
  return nullptr;
}

void see(const Command& last) {
  if (plain() && entry_at(last.id).error == CL_SUCCESS) ok(DRIVER(clWaitForEvents)(1, &last.event));
  for (const std::size_t id : unseen()) {
    if (id != last.id && !last.past.contains(id)) continue;
    timeline().host.add(id);
    if (!on_callback_thread) current_call().saw.push_back(id);
    Entry& entry = entry_at(id);
    const auto hook = std::exchange(entry.hooks, {}).when_seen;
    if (hook && entry.error == CL_SUCCESS) hook(entry.command);
  }
}

void call_back(std::size_t id, const PendingCallback& callback) {
  const RunningScope recorder(Running::other);
  std::unique_lock lock(recorder_mutex());
  const Entry& entry = entry_at(id);
  if (callback.status == CL_COMPLETE) see(entry.command);
  Object& event = *look_up(entry.command.event);
  ++event.references;  // The event lives until its callbacks have run.
  const cl_int status = entry.error != CL_SUCCESS ? entry.error : callback.status;
  lock.unlock();
  callback.function(entry.command.event, status, callback.data);
  lock.lock();
  if (event.references > 0) {
    --event.references;
  } else {
    find(Kind::extra_release,
         "a callback releases its event, which it has not retained\n"
         "cl::Event(event) takes a reference over; cl::Event(event, true) adds one.",
         entry.command.frames);
  }
}

// While the answer runs, callbacks come late and on another thread, as a driver's may. When the
// check sets one off, it has run by the time the check's call returns.
void fire_callbacks() {
  for (std::size_t id = timeline().first_of_check; id < command_count(); ++id) {
    Entry& entry = entry_at(id);
    if (entry.callbacks.empty() || !has_run(entry) || first_unflushed(entry.command) != nullptr) {
      continue;
    }
    for (const PendingCallback& callback : std::exchange(entry.callbacks, {})) {
      if (in_answer()) {
        timeline().callback_threads.emplace_back([id, callback] {
          on_callback_thread = true;
          std::this_thread::sleep_for(std::chrono::milliseconds(20));
          call_back(id, callback);
        });
      } else {
        call_back(id, callback);
      }
    }
  }
}

std::vector<std::size_t> predecessors(const Enqueue& enqueue, cl_command_type type) {
  if ((enqueue.wait_count == 0) != (enqueue.wait_list == nullptr)) {
    refuse(CL_INVALID_EVENT_WAIT_LIST);
  }
  std::vector<std::size_t> ids;
  for (cl_uint i = 0; i < enqueue.wait_count; ++i) {
    if (look_up(enqueue.wait_list[i]) == nullptr) refuse(CL_INVALID_EVENT_WAIT_LIST);
    ids.push_back(command_for(enqueue.wait_list[i]).id);
    require_same_context(*look_up(enqueue.queue), *look_up(enqueue.wait_list[i]));
  }
  if (ids.empty() && (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER)) {
    ids = unseen();
    std::erase_if(ids, [&](std::size_t id) { return command_at(id).queue != enqueue.queue; });
  }
  const auto fence = timeline().fences.find(enqueue.queue);
  if (fence != timeline().fences.end()) ids.push_back(fence->second);
  return ids;
}

Entry& add_entry(Entry entry, void* parent, bool referenced) {
  entry.command.id = command_count();
  Object& event = add_object(entry.command.event, Type::event, parent);
  event.command = entry.command.id;
  event.references = referenced ? 1 : 0;
  return timeline().entries.emplace_back(std::move(entry));
}

}  // namespace

void Past::add(std::size_t id) {
  if (id >= all_below) also.insert(id);
  while (also.erase(all_below) != 0) ++all_below;
}

void Past::add(const Past& other) {
  all_below = std::max(all_below, other.all_below);
  also.insert(other.also.begin(), other.also.end());
  also.erase(also.begin(), also.lower_bound(all_below));
  while (also.erase(all_below) != 0) ++all_below;
}

Command& submit(const Enqueue& enqueue, Command command, const Issue& issue, Hooks hooks) {
  const Object& queue = use(enqueue.queue, Type::queue);
  command.id = command_count();
  command.device = queue.devices.front();
  command.queue = enqueue.queue;
  command.frames = current_call().frames;
  command.name = name_for(command);
  command.past = timeline().host;
  Entry fresh{.hooks = std::move(hooks), .after = predecessors(enqueue, command.type)};
  command.wait_list.assign(fresh.after.begin(), fresh.after.begin() + enqueue.wait_count);
  command.in_order = (queue.properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  fresh.command = std::move(command);
  const bool ready = all_before(fresh, has_run);
  ready ? prepare(fresh) : inherit_past(fresh);

  // The driver is told of every command that has yet to run, whatever its kind of queue implies.
  std::vector<cl_event> waits;
  for (const std::size_t id : fresh.after) {
    if (plain() || !command_at(id).ran) waits.push_back(command_at(id).event);
  }
  ok(issue(static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(),
           &fresh.command.event));
  Entry& entry = add_entry(std::move(fresh), enqueue.queue, enqueue.event_out != nullptr);
  if (enqueue.event_out != nullptr) *enqueue.event_out = entry.command.event;
  if (entry.command.in_order || entry.command.type == CL_COMMAND_BARRIER) {
    timeline().fences[enqueue.queue] = entry.command.id;
  }
  if (ready) run(entry);
  if (enqueue.blocking) wait_for(entry.command);
  return entry.command;
}

void forget_queue(cl_command_queue queue) {
  timeline().fences.erase(queue);
}

void add_user_event(cl_event event) {
  add_entry({.command = {.type = CL_COMMAND_USER,
                         .name = "the user event",
                         .event = event,
                         .frames = current_call().frames,
                         .flushed = true}},
            ask<cl_context>(DRIVER(clGetEventInfo), event, CL_EVENT_CONTEXT), true);
}

void complete_user_event(Command& command, cl_int status) {
  if (status > CL_COMPLETE) refuse(CL_INVALID_VALUE, "The status must be CL_COMPLETE or negative.");
  if (command.ran) refuse(CL_INVALID_OPERATION, "A user event's status can be set only once.");
  command.past = timeline().host;
  command.ran = entry_at(command.id).prepared = true;
  entry_at(command.id).error = status;
  timeline().host.add(command.id);

  std::vector<std::size_t> freed;
  for (const std::size_t id : unseen()) {
    Entry& entry = entry_at(id);
    if (entry.prepared || entry.command.type == CL_COMMAND_USER) continue;
    if (!all_before(entry, [](const Entry& other) { return other.prepared; })) continue;
    prepare(entry);
    freed.push_back(id);
  }
  // Drivers differ in how they survive a failed event, so its commands are just never let go.
  if (status == CL_COMPLETE) ok(DRIVER(clSetUserEventStatus)(command.event, status));
  for (const std::size_t id : freed) run(entry_at(id));
  fire_callbacks();
}

void flush(cl_command_queue queue) {
  if (plain() && queue != nullptr) ok(DRIVER(clFlush)(queue));
  for (const std::size_t id : unseen()) {
    if (command_at(id).queue == queue && !std::exchange(command_at(id).flushed, true))
      current_call().flushed.push_back(id);
  }
  fire_callbacks();
}

void finish(cl_command_queue queue) {
  current_call().blocked = true;
  for (const std::size_t id : unseen()) {
    Entry& entry = entry_at(id);
    if (entry.command.queue != queue) continue;
    entry.error != CL_SUCCESS ? see(entry.command) : wait_for(entry.command);
  }
}

void wait_for(Command& command) {
  current_call().blocked = true;
  flush(command.queue);
  if (!command.ran && in_answer() && !on_callback_thread) {
    // A callback that is on its way may yet set the user event.
    recorder_mutex().unlock();
    finish_callbacks();
    recorder_mutex().lock();
  }
  if (!command.ran) {
    forbid(CL_INVALID_OPERATION, Kind::deadlock,
           fmt::format("{} would wait for ever: {} depends on a user event that has not been set\n"
                       "The host cannot set that event while it is waiting.",
                       current_call().name, command.name));
  }
  if (const Command* idle = first_unflushed(command)) {
    find(Kind::missing_flush,
         fmt::format("{} in one queue waits for {} in another, which was never flushed\n"
                     "A driver may hold a queue's commands back until clFlush, so the wait may "
                     "never end. Flush a queue before another depends on it.",
                     command.name, idle->name),
         idle->frames);
  }
  see(command);
  if (entry_at(command.id).error < 0) refuse(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

cl_int poll(Command& command) {
  Entry& entry = entry_at(command.id);
  if (!command.ran) return command.flushed ? CL_SUBMITTED : CL_QUEUED;
  if (!seen(command)) {
    ++entry.polls;
    if (first_unflushed(command) != nullptr) {
      if (entry.polls < kMostIdlePolls) return CL_QUEUED;
      find(Kind::missing_flush,
           fmt::format("the host keeps asking about {}, whose queue was never flushed\n"
                       "A driver may hold commands back until clFlush, so this loop may never end.",
                       command.name));
    }
    if (entry.polls == 1 && in_answer()) return CL_RUNNING;
    current_call().blocked = true;
    see(command);
  }
  return entry.error;
}

bool seen(const Command& command) {
  return timeline().host.contains(command.id);
}

const Past& host_past() {
  return timeline().host;
}

void add_callback(Command& command, cl_int status, Callback callback, void* data) {
  entry_at(command.id).callbacks.push_back({status, callback, data});
  fire_callbacks();
}

void finish_callbacks() {
  for (;;) {
    std::unique_lock lock(recorder_mutex());
    std::vector<std::thread> threads = std::exchange(timeline().callback_threads, {});
    lock.unlock();
    if (threads.empty()) return;
    for (std::thread& thread : threads) thread.join();
  }
}

std::size_t command_count() {
  return timeline().entries.size();
}

Command& command_at(std::size_t id) {
  return entry_at(id).command;
}

Command& command_for(cl_event event) {
  return command_at(use(event, Type::event).command);
}

const Command* command_of(cl_event event) {
  const Object* object = look_up(event);
  return object != nullptr && object->type == Type::event ? &command_at(object->command) : nullptr;
}

cl_ulong played_time(const Command& command, cl_profiling_info moment) {
  // A clock that has run for days, whose readings fit neither 32 bits nor a float.
  const cl_ulong queued = 987'654'321'012'345 + command.id * 10'000'000'000;
  const cl_ulong varied = command.id % 997;
  const cl_ulong usual = 1'404'570 + 7'919 * varied + (command.id % 2) * 5'000'000'000;
  const cl_ulong run = played_durations() ? played_durations()(command) : usual;
  const cl_ulong start = 170'003 + 101 * varied + (command.id % 2) * 4'400'000'000;
  const std::array<cl_ulong, 4> delays = {0, 20'011 + 13 * varied, start, start + run};
  return queued + delays.at(moment - CL_PROFILING_COMMAND_QUEUED);
}

void abandon_commands() {
  Timeline& line = timeline();
  for (std::size_t id = line.first_of_check; id < command_count(); ++id) {
    command_at(id).trace = nullptr;
  }
  line.first_of_check = command_count();
  line.host = {.all_below = command_count()};
  line.fences.clear();
}

}  // namespace workbook::trace
