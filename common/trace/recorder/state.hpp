/// \file
/// What the recorder's files share: its settings, the way to the driver, and how a call runs.
#pragma once

#include <cstring>
#include <mutex>

#include "trace/recorder.hpp"

/// The real loader's function of this name.
#define DRIVER(function) \
  reinterpret_cast<decltype(&(function))>(workbook::trace::driver_function(#function))

namespace workbook::trace {

void* driver_function(const char* name);

const RecorderSettings& settings();
/// Has the driver build the program, and returns its code.
cl_int build_in_driver(cl_program program, const std::string& options);
std::string build_log_in_driver(cl_program program);
/// A build's options, with the language version if they name none.
std::string with_default_options(const std::string& options);
bool forgiven(Kind kind);
bool plain();
bool may_advise_blocking();
/// What the check would have a new command called.
std::string name_for(const Command& command);
/// Guards all of the recorder's state, since callbacks run on a thread of their own.
std::recursive_mutex& recorder_mutex();

/// Whether the code that is running is the answer's, not the check's.
bool in_answer();
void set_in_answer(bool answer);
Recording& recording();
/// The call that is being served. Its `frames` are empty if the check made it.
Call& current_call();

void report(ReportEntry::Type type, Finding finding = {});
/// Reports a finding at the given place in the answer, or at the current call.
void find(Kind kind, std::string message, const os::Frames& frames = current_call().frames);

/// Ends the current call with an error code.
struct Refusal {
  cl_int code;
  std::string why;
};
/// The call fails as it would on any driver. `why` replaces the code's usual cause.
[[noreturn]] void refuse(cl_int code, std::string why = {});
/// The call fails, and so does the check, whatever the answer does next.
[[noreturn]] void forbid(cl_int code, Kind kind, const std::string& why);
/// Ends the current call if the driver has returned an error.
void ok(cl_int code);

/// Runs the body of an entry point: locks, records the call, and turns a Refusal into its code.
cl_int serve(const char* function, const std::function<void()>& body);

/// serve() for an entry point that returns a handle.
template <typename Body>
auto serve(const char* function, cl_int* code_out, const Body& body) {
  decltype(body()) handle = nullptr;
  const cl_int code = serve(function, [&] { handle = body(); });
  if (code_out != nullptr) *code_out = code;
  return handle;
}

/// Calls a driver function whose last parameter receives the error code.
template <typename Function, typename... Arguments>
auto create(Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  const auto handle = function(arguments..., &code);
  ok(code);
  return handle;
}

/// Where the result of a clGet…Info call goes.
struct Reply {
  std::size_t room;
  void* value;
  std::size_t* size_out;

  void bytes(const void* data, std::size_t size) const;
  void text(const std::string& text) const { bytes(text.c_str(), text.size() + 1); }
  template <typename T>
  void with(const T& result) const {
    bytes(&result, sizeof(T));  // NOLINT(bugprone-sizeof-expression): handles are pointers
  }
  template <typename T>
  void list(const std::vector<T>& all) const {
    bytes(all.data(), all.size() * sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  }
  /// Lets the driver reply, but explains a lack of room.
  template <typename Function, typename... Arguments>
  void from(Function function, Arguments... arguments) const {
    std::size_t size = 0;
    ok(function(arguments..., 0, nullptr, &size));
    std::vector<char> result(size);
    if (size > 0) ok(function(arguments..., size, result.data(), nullptr));
    list(result);
  }
};

/// A fixed-size result of one of the driver's clGet…Info functions.
template <typename T, typename Function, typename... Arguments>
T ask(Function function, Arguments... arguments) {
  T result{};
  ok(function(arguments..., sizeof(T), &result, nullptr));  // NOLINT(bugprone-sizeof-expression)
  return result;
}

}  // namespace workbook::trace
