#include "layer/session.hpp"

#include <chrono>
#include <thread>

#include "layer/call_sites.hpp"
#include "os/linux/modules.hpp"
#include "os/linux/watched_memory.hpp"
#include "trace/model/forgetting.hpp"
#include "verdict/wording/program.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook::layer {
namespace {

// docs/student/sanitize.md states these.
constexpr std::size_t kMostPendingCommands = 256;
constexpr std::size_t kRememberedObjects = 1024;

// A rule has named the mistake for which this thread's call fails.
thread_local bool call_has_finding = false;

// The model's answer to clGetEventInfo stands, since it has learnt from it.
bool is_plain_query(std::string_view function) {
  return function.starts_with("clGet") && function != "clGetEventInfo";
}

os::Frames frames_of_call(std::string_view function) {
  // Python releases objects in the middle of its own work, and then must not be called.
  const bool may_ask_python = !ServingScope::active() && !function.starts_with("clRe") &&
                              function != "clSVMFree" && !is_plain_query(function);
  os::Frames frames = may_ask_python ? script_frames() : os::Frames{};
  return frames.empty() ? os::call_stack() : frames;
}

}  // namespace

Session::Session(trace::Api& loader, const Settings& settings, Log& log)
    : process_(os::process_id()),
      shared_{settings, log, loader},
      driver_(loader, settings),
      strict_{.device = driver_.only_device(), .kernels_are_traced = [] { return false; }},
      rules_{.report = [this](const ReportEntry& entry) { report(entry); },
             .enforce = false,
             .heap_room_at =
                 [](const void* start) {
                   const std::size_t size = os::heap_block_size(start);
                   return size > 0 ? std::optional(size) : std::nullopt;
                 },
             .reports_suspicions = false},
      stack_(driver_, model_) {
  if (settings.strict) {
    trace::add_strict_device(stack_, strict_, trace::Strictness::full);
  } else {
    add_real_waits(stack_, shared_);
  }
  add_launch_checker(stack_, shared_);
  add_host_memory_watch(stack_, shared_);
  if (settings.page) add_page_record(stack_, shared_);
  device_ = &trace::add_trackers(stack_, build_);
  if (settings.strict) trace::add_interleaved_threads(stack_);
  trace::add_rules(stack_, *device_, rules_);
  if (!settings.strict) add_usual_limits(stack_, shared_);
  add_unmodelled_uses(stack_, shared_);
  trace::add_synonyms(stack_);
  model_.begin_answer();
}

cl_int Session::serve(const char* function, const CallBody& body) {
  if (trace::note_call_from_native_function(function)) return CL_INVALID_OPERATION;
  const bool is_outermost = !ServingScope::active();
  os::Frames frames = frames_of_call(function);
  const ServingScope serving;
  const std::lock_guard lock(model_.mutex);
  trace::ApiCall& call = model_.call;
  trace::ApiCall outer = std::exchange(call, {.name = function,
                                              .in_callback = trace::CallbackScope::active(),
                                              .frames = std::move(frames)});
  const bool strict = shared_.settings.strict;
  if (strict && !call.in_callback) model_.threads.note_call();
  call_has_finding = false;

  std::optional<trace::CallError> error = in_model(body);
  const bool has_enqueued = call.commands.end != 0;
  const bool is_refused = error && !error->is_final && !has_enqueued;
  if (!strict && (is_refused || (!error && is_plain_query(function))))
    error = in_driver(body, error);

  call.code = error ? error->code : CL_SUCCESS;
  if (!has_enqueued) call.commands = {model_.commands.size(), model_.commands.size()};
  model_.after(&trace::Observer::on_answer_call_end, call, error ? &*error : nullptr);
  if (has_enqueued) shared_.log.add(LogRecord::Type::command);
  if (is_outermost && !call.in_callback) tidy();
  return std::exchange(call, std::move(outer)).code;
}

std::optional<trace::CallError> Session::in_model(const CallBody& body) {
  try {
    model_.before(&trace::Observer::on_answer_call, model_.call);
    body(stack_.top());
    return std::nullopt;
  } catch (const trace::CallError& error) {
    return error;
  } catch (const std::exception& error) {
    shared_.log.add(LogRecord::Type::fault, model_.call.name + ": " + error.what());
    return trace::CallError{.code = CL_OUT_OF_HOST_MEMORY, .is_played = true};
  }
}

std::optional<trace::CallError> Session::in_driver(const CallBody& body,
                                                   const std::optional<trace::CallError>& refusal) {
  cl_int code = CL_SUCCESS;
  {
    const trace::Unlocked unlocked(model_);
    code = trace::status_of([&] { body(driver_); });
  }
  if (code != CL_SUCCESS)
    return refusal && refusal->code == code ? *refusal : trace::CallError{code};
  if (refusal) note_unmodelled_call(*refusal);
  return std::nullopt;
}

void Session::note_unmodelled_call(const trace::CallError& refusal) {
  const std::string& function = model_.call.name;
  if (function.starts_with("clGet") || function.starts_with("clRe")) return;
  const Rule* rule = rule_named(refusal.rule);
  shared_.log.add(LogRecord::Type::unchecked, unchecked_text(Gap::call_not_modelled, function,
                                                             rule != nullptr ? rule->title : ""));
  if (function.starts_with("clSetKernel")) return;
  // It may have written to any buffer, ended any map, or put any commands in order.
  forget_unset_bytes(model_);
  if (function == "clEnqueueUnmapMemObject") model_.memory.mappings.clear();
  stop_following(0);
}

// Waits for the oldest commands in the program's place, so that no later finding involves them.
void Session::stop_following(std::size_t all_but) {
  flush_in_driver(model_, shared_.loader);
  const std::vector<std::size_t> ids = model_.commands.host().missing_below(model_.commands.size());
  // Newest first, since the host then sees most of the others at once.
  for (std::size_t i = ids.size(); i > all_but; --i) {
    trace::CommandNode& command = model_.commands.at(ids[i - all_but - 1]);
    if (!command.ran || model_.commands.seen(command)) continue;
    if (!command.done_in_driver)
      trace::status_of([&] { device_->clWaitForEvents(1, &command.event); });
    model_.see(command);
  }
}

void Session::tidy() {
  const trace::Past& seen = model_.commands.host();
  std::size_t pending = model_.commands.size() - seen.all_below;
  for (const trace::Span span : seen.also) pending -= span.end - span.begin;
  if (pending > kMostPendingCommands) stop_following(kMostPendingCommands / 2);
  if (shared_.settings.strict) return;
  // The driver may give the addresses of freed shared memory to anything.
  model_.memory.allocations.remove_if([&](trace::Allocation& allocation) {
    std::erase_if(allocation.users, [&](std::size_t id) { return seen.contains(id); });
    return allocation.freed && pending == 0 && model_.waiting_calls.empty();
  });
  if (model_.objects.all().size() < next_forgetting_) return;
  trace::forget_old(model_, kRememberedObjects);
  next_forgetting_ = 2 * model_.objects.all().size() + kRememberedObjects;
}

void Session::report(const ReportEntry& entry) {
  const Finding& finding = entry.finding;
  if (entry.type == ReportEntry::Type::unchecked) {
    shared_.log.add(LogRecord::Type::unchecked, entry.text);
  } else if (entry.type == ReportEntry::Type::finding) {
    const bool is_about_unknown_object =
        finding.kind == Kind::wrong_argument && finding.field("given").empty();
    if (shared_.uses_extensions && is_about_unknown_object) return;
    call_has_finding = call_has_finding || finding.kind != Kind::portability;
    shared_.log.add_finding(LogRecord::Type::host_finding, finding);
  } else if (entry.type == ReportEntry::Type::failed_call && !call_has_finding) {
    // A query that fails is how a program finds out what a device lacks.
    const std::string& function = model_.call.name;
    if (!is_plain_query(function) || function == "clGetEventProfilingInfo" ||
        function == "clGetDeviceIDs")
      shared_.log.add_finding(LogRecord::Type::failed_call, finding);
  }
}

void Session::end() {
  if (os::process_id() != process_) return;  // It was forked, and the objects are its parent's.
  const ServingScope serving;
  // Another thread may be in a long call.
  for (int tries = 0; !model_.mutex.try_lock(); ++tries) {
    if (tries == 2000) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const std::lock_guard lock(model_.mutex, std::adopt_lock);
  model_.before(&trace::Observer::on_check_end);
}

}  // namespace workbook::layer
