#include "trace/recorder/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "ocl/errors.hpp"
#include "text/text.hpp"
#include "trace/recorder/heap.hpp"
#include "trace/recorder/host_memory.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/native_kernels.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/script.hpp"
#include "trace/recorder/svm.hpp"
#include "trace/recorder/timeline.hpp"

namespace workbook::trace {
namespace {

struct PlannedFailure {
  std::string function{};
  int calls_left = 0;
  cl_int code = CL_SUCCESS;
};

struct State {
  RecorderSettings settings;
  std::atomic<bool> in_answer = false;
  Recording recording;
  Call call;
  std::size_t first_command = 0;
  PlannedFailure planned;
  std::set<cl_int> expected_errors;
  std::function<std::string(const Command&)> name_command;
  bool may_advise_blocking = true;
  bool searching = false;  // The only failure so far is a search for devices that found none.
  bool failed = false;
};

// An answer's static initialiser may call OpenCL before this file's would have run.
State& state() {
  static State the_state;
  return the_state;
}

// Finding no device is how a search goes, unless nothing that needs one ever succeeds.
void note_outcome(const Call& call, const std::string& why) {
  State& s = state();
  if (call.code == CL_SUCCESS) {
    const bool found = call.name == "clGetDeviceIDs" || call.name == "clCreateContextFromType";
    if (found && s.searching) {
      report(ReportEntry::Type::rule_out);
      s.searching = s.failed = false;
    }
    return;
  }
  if (s.expected_errors.contains(call.code)) return;
  s.searching = (s.searching || !s.failed) && call.code == CL_DEVICE_NOT_FOUND;
  s.failed = true;
  const ocl::Error error(call.code, call.name, why.empty() ? ocl::usual_cause(call.code) : why);
  report(ReportEntry::Type::failed_call,
         {.kind = Kind::opencl_error, .message = error.what(), .frames = call.frames});
}

}  // namespace

void* driver_function(const char* name) {
  static void* const loader = os::load_opencl();
  void* function = loader != nullptr ? os::find_symbol(loader, name) : nullptr;
  if (function == nullptr) refuse(CL_PLATFORM_NOT_FOUND_KHR);
  return function;
}

const RecorderSettings& settings() {
  return state().settings;
}

bool traced() {
  return !settings().clang.empty() && !left_untraced();
}

std::string build_log_in_driver(cl_program program) {
  std::size_t size = 0;
  const auto query = DRIVER(clGetProgramBuildInfo);
  query(program, settings().device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  query(program, settings().device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return std::string(trim(log.substr(0, log.find('\0'))));
}

// PoCL can fail, with no error in the log, while another process builds into the same cache.
cl_int build_in_driver(cl_program program, const std::string& options) {
  constexpr int kTries = 3;
  for (int tried = 1;; ++tried) {
    const cl_int code =
        DRIVER(clBuildProgram)(program, 1, &settings().device, options.c_str(), nullptr, nullptr);
    if (code != CL_BUILD_PROGRAM_FAILURE || tried == kTries ||
        contains(lower_case(build_log_in_driver(program)), "error"))
      return code;
  }
}

std::string with_default_options(const std::string& options) {
  return options.find("-cl-std=") != std::string::npos ? options
                                                       : options + settings().default_options;
}

bool forgiven(Kind kind) {
  return plain() || settings().lenient || settings().forgiven == name_of(kind);
}

bool plain() {
  return settings().plain;
}

bool may_advise_blocking() {
  return state().may_advise_blocking;
}

std::string name_for(const Command& command) {
  return in_answer() && state().name_command ? state().name_command(command) : command.name;
}

std::recursive_mutex& recorder_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

bool in_answer() {
  return state().in_answer;
}

void set_in_answer(bool answer) {
  state().in_answer = answer;
}

Recording& recording() {
  return state().recording;
}

Call& current_call() {
  return state().call;
}

void report(ReportEntry::Type type, Finding finding) {
  if (settings().report) settings().report({.type = type, .finding = std::move(finding)});
}

void find(Kind kind, std::string message, const os::Frames& frames) {
  report(ReportEntry::Type::finding,
         {.kind = kind, .message = std::move(message), .frames = frames});
}

void refuse(cl_int code, std::string why) {
  throw Refusal{code, std::move(why)};
}

void forbid(cl_int code, Kind kind, const std::string& why) {
  find(kind, why);
  refuse(code, why);
}

void ok(cl_int code) {
  if (code != CL_SUCCESS) refuse(code);
}

cl_int serve(const char* function, const std::function<void()>& body) {
  if (called_from_native(function)) return CL_INVALID_OPERATION;
  const RunningScope recorder(Running::other);
  const std::lock_guard lock(recorder_mutex());
  State& s = state();
  const bool by_answer = in_answer();
  // A callback makes calls in the middle of another.
  Call outer = std::exchange(s.call, {.name = function, .commands = {command_count()}});
  if (by_answer) s.call.frames = os::call_stack();
  std::string why;
  if (by_answer && s.planned.function == function && --s.planned.calls_left == 0) {
    s.call.code = s.planned.code;
  } else {
    try {
      body();
    } catch (const Refusal& refusal) {
      s.call.code = refusal.code;
      why = refusal.why;
    }
    if (by_answer) note_outcome(s.call, why);
  }
  const cl_int code = s.call.code;
  s.call.commands.end = command_count();
  if (by_answer) s.recording.calls.push_back(std::move(s.call));
  s.call = std::move(outer);
  return code;
}

void Reply::bytes(const void* data, std::size_t size) const {
  if (value != nullptr && room < size) {
    refuse(CL_INVALID_VALUE,
           fmt::format("The result takes {} bytes, but you gave it room for {}. Check its type, "
                       "or ask for its size first.",
                       size, room));
  }
  if (value != nullptr && size > 0) std::memcpy(value, data, size);
  if (size_out != nullptr) *size_out = size;
}

void start_recorder(RecorderSettings settings) {
  state().settings = std::move(settings);
  RunningScope::set(Running::check);
  show_real_machine();
}

cl_device_id recorded_device() {
  return settings().device;
}

void fail_call(std::string_view function, int nth, cl_int code) {
  state().planned = {std::string(function), nth, code};
}

void expect_error(cl_int code) {
  state().expected_errors.insert(code);
}

void advise_against_blocking() {
  state().may_advise_blocking = false;
}

void name_commands(std::function<std::string(const Command&)> name) {
  state().name_command = std::move(name);
}

void begin_answer() {
  const std::lock_guard lock(recorder_mutex());
  State& s = state();
  s.recording = {};
  s.first_command = command_count();
  s.searching = s.failed = false;
  release_dead_contexts();
  note_borrowed_references();
  set_in_answer(true);
  RunningScope::set(Running::answer);
}

Recording end_answer(bool may_return_early) {
  RunningScope::set(Running::check);
  State& s = state();
  {
    const std::lock_guard lock(recorder_mutex());
    if (!may_return_early) report_transfers_in_flight();
    for (std::size_t id = s.first_command; id < command_count(); ++id) {
      s.recording.commands.push_back(command_at(id));
    }
  }
  finish_callbacks();
  set_in_answer(false);
  s.name_command = nullptr;
  return std::exchange(s.recording, {});
}

void end_check() {
  if (!machine_shown()) return;
  const std::lock_guard lock(recorder_mutex());
  forget_host_memory();
  forget_svm();
  report_leaks();
  abandon_commands();
  forget_native_kernels();
  forget_script();
  show_real_machine();
  state().planned = {};
  state().expected_errors.clear();
  state().may_advise_blocking = true;
}

int Recording::count(std::string_view function) const {
  return static_cast<int>(std::count_if(calls.begin(), calls.end(), [&](const Call& call) {
    return call.name == function && call.code == CL_SUCCESS;
  }));
}

std::vector<Command> Recording::of_type(cl_command_type type) const {
  std::vector<Command> found = commands;
  std::erase_if(found, [&](const Command& command) { return command.type != type; });
  return found;
}

std::vector<Command> Recording::launches(std::string_view kernel_name) const {
  std::vector<Command> found = of_type(CL_COMMAND_NDRANGE_KERNEL);
  std::erase_if(found, [&](const Command& command) {
    return !kernel_name.empty() && command.kernel_name != kernel_name;
  });
  return found;
}

}  // namespace workbook::trace
