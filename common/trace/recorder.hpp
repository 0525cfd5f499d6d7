/// \file
/// The API recorder, as checks see it.
///
/// A check's executable defines OpenCL's entry points itself, so every call of the answer, of
/// `opencl.hpp` and of the check passes through the recorder on its way to the real loader. The
/// answer sees the least helpful device that the specification allows: results arrive only at a
/// wait, memory is never shared, and limits are a small GPU's. So no verdict depends on timing.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "trace/model/command.hpp"
#include "trace/play/played.hpp"
#include "trace/strict/poison.hpp"
#include "verdict/report.hpp"

namespace workbook::trace {

/// How much of the strict device lies between the program and the driver.
enum class Strictness {
  full,
  /// Commands run as the driver likes, on the host's own memory, within the device's own limits.
  /// Releases are still withheld, and callbacks late. This measures what the recorder is worth.
  handles_only,
  none,
};

struct RecorderSettings {
  cl_device_id device = nullptr;  ///< The real device.
  /// The program that reads kernels for the tracer. Without it they run as they are written.
  std::string clang{};
  bool unoptimised = false;       ///< Build every program with -cl-opt-disable.
  std::string default_options{};  ///< Added to a build whose options name no language version.
  /// The kind of mistake whose effects the strict device leaves out.
  std::optional<Kind> ignored_kind{};
  /// If set, kernels with atomic functions run in this order, and in no other.
  std::optional<RunOrder> run_order{};
  Strictness strictness = Strictness::full;  ///< Kernels are traced only if it is full.
  /// Report every finding, but let none of them cause wrong output or a refused call.
  bool lenient = false;
  /// If set, it is called before the driver builds a source, and may fill the driver's cache. Any
  /// thread may call it.
  std::function<void(const std::string& source, const std::string& options)> precompile{};
  /// If set, and while this says so, a launch needs no whole trace.
  std::function<bool()> sample_is_enough{};
  std::function<void(ReportEntry)> report{};
  /// If set, it is shown each launch with its arguments, and all new buffers hold poison.
  std::function<void(const Command&)> after_launch{};
  /// If set, a launch does nothing while this says so.
  std::function<bool()> skips_launches{};
};

/// From now on the machine has one platform, with only this device.
void start_recorder(RecorderSettings settings);
cl_device_id recorded_device();

/// Shows this machine until end_check(), and returns it with its handles.
PlayedMachine play(PlayedMachine machine);
/// Makes the answer's `nth` call of `function` from now on, counted from 1, fail with `code`.
/// Several failures can be planned. end_answer() forgets those that have not happened.
void fail_call(std::string_view function, int nth, cl_int code);
/// Until end_check(), calls that fail with `code` are not taken for the cause of a failure.
void expect_error(cl_int code);
/// Whether a launch would be traced now.
bool traced();
/// Until end_check(), no finding suggests a blocking transfer, which the task would not accept.
void advise_against_blocking();
/// During the answer's next call, findings know each command by what `name` returns for it as it is
/// enqueued.
void name_commands(std::function<std::string(const Command&)> name);
/// The object outlives the checks, and its first reference is no leak.
void keep(void* handle);
/// The program's kernels come from this answer file, where findings about them are placed.
void set_answer_file(cl_program program, const std::string& file);

/// The calls between these two are the answer's.
void begin_answer();
/// With `may_return_early`, transfers may still be using host memory.
Recording end_answer(bool may_return_early);
/// Reports a native kernel that is held back, and whose arguments point into the stack frames of
/// calls that have returned. `variable` is a local variable of their caller.
void report_native_pointers_below(const void* variable);
/// Reports leaks, and forgets what the check has played.
void end_check();

std::vector<Parameter> parameters_of(cl_kernel kernel);
/// Empty for a kernel of the checks.
std::string answer_file_of(cl_kernel kernel);
std::size_t command_count();
Command& command_at(std::size_t id);
/// The command behind an event, as things stand now. Null if it is no event.
const Command* command_of(cl_event event);
/// The commands that the host knows to have finished.
const Past& host_past();
/// How many references the program still holds to an object; 0 for an unknown handle.
int references_to(void* handle);
/// The memory that a buffer or an image with CL_MEM_USE_HOST_PTR uses, also after its release.
const char* host_memory_of(cl_mem memory);

/// What clGetEventProfilingInfo says of a command, in nanoseconds. Drivers' clocks cannot be
/// trusted to tell two moments apart, so the times are made up, and all their differences differ.
cl_ulong played_time(const Command& command, cl_profiling_info moment);

}  // namespace workbook::trace
