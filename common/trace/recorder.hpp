/// \file
/// The API recorder, as checks see it.
///
/// A check's executable defines OpenCL's entry points itself (api/), so every call of the answer,
/// of `opencl.hpp` and of the check passes through the recorder on its way to the real loader.
/// The driver runs each command to its end as soon as nothing holds it back, while the answer sees
/// the least helpful device that the specification allows: results arrive only at a wait, memory
/// is never shared, and limits are a small GPU's. So no verdict depends on timing.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ocl/api.hpp"
#include "os/os.hpp"
#include "trace/kernel/parameters.hpp"
#include "trace/kernel/trace.hpp"
#include "verdict/report.hpp"

namespace workbook::trace {

inline constexpr std::size_t kMostGroupItems = 256;
inline constexpr cl_ulong kMostLocalBytes = 32 << 10;
inline constexpr cl_ulong kMostConstantBytes = 64 << 10;

/// A device of a played machine. Its work is done by the real device.
struct PlayedDevice {
  std::string name{};
  cl_device_type type = CL_DEVICE_TYPE_CPU;
  std::string vendor = "Workbook";
  std::string version = "OpenCL 1.2";
  std::string extensions{};
  cl_uint compute_units = 4;
  cl_ulong global_bytes = cl_ulong{1} << 30;
  cl_ulong local_bytes = kMostLocalBytes;
  std::size_t group_items = kMostGroupItems;
  cl_uint base_alignment_bits = 0;  ///< A multiple of the real device's; 0 for that itself.
  std::string driver_version = "1.0";
  /// The optional features. The device also has all that its `version` requires.
  cl_bitfield svm = 0;
  bool ordered_atomics = false;
  bool sub_groups = false;
  bool pipes = false;
  bool device_enqueue = false;
  bool native_kernels = false;
  std::vector<cl_device_partition_property> partitions{};  ///< The schemes that can split it.
  cl_device_id id = nullptr;                               ///< Filled in by play().
};

struct PlayedPlatform {
  std::string name{};
  std::vector<PlayedDevice> devices{};
  cl_platform_id id = nullptr;  ///< Filled in by play().
};

using Machine = std::vector<PlayedPlatform>;

/// A set of commands that are known to have finished.
struct Past {
  std::size_t all_below = 0;
  std::set<std::size_t> also{};

  [[nodiscard]] bool contains(std::size_t id) const { return id < all_below || also.contains(id); }
  void add(std::size_t id);
  void add(const Past& other);
};

/// Bytes from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// What a command does to one buffer. Offsets are in the whole buffer, also for a sub-buffer.
struct Touch {
  cl_mem buffer = nullptr;
  bool writes = false;
  std::vector<Span> spans{};  ///< In rising order.
};

/// An argument of a launch. Contents that are large, or were not asked for, are left empty.
struct ArgumentState {
  Parameter parameter{};
  std::size_t bytes = 0;
  int row_length = 0;  ///< Of an image.
  int rows = 0;
  std::string before{};
  std::string after{};
};

/// Something that was enqueued, or a user event.
struct Command {
  std::size_t id = 0;
  cl_command_type type = 0;  ///< CL_COMMAND_NDRANGE_KERNEL, CL_COMMAND_READ_BUFFER, …
  std::string name{};        ///< "the kernel add", "the read".
  cl_command_queue queue = nullptr;
  cl_device_id device = nullptr;  ///< Its queue's.
  cl_event event = nullptr;
  os::Frames frames{};  ///< Where the answer enqueued it.
  Past past{};          ///< What is certain to finish before it starts.
  bool ran = false;     ///< False while a user event holds it back.
  bool flushed = false;
  bool in_order = true;  ///< Its queue's mode.
  std::vector<std::size_t> wait_list{};
  std::vector<std::size_t> unordered{};  ///< Commands that it should have waited for.
  /// A transfer's buffers (source first), or a launch's arguments, null where one is no buffer.
  std::vector<cl_mem> buffers{};
  std::size_t bytes = 0;              ///< How much a transfer moves.
  const void* host_memory = nullptr;  ///< Where a read or a write has its data on the host.
  std::vector<Touch> touches{};

  cl_kernel kernel = nullptr;
  std::string kernel_name{};
  unsigned dimensions = 0;
  Ids offset{0, 0, 0};
  Ids global{1, 1, 1};
  Ids local{0, 0, 0};                      ///< Zeros if the driver was left to choose.
  std::shared_ptr<const Trace> trace{};    ///< Null unless all of the launch was traced.
  std::vector<ArgumentState> arguments{};  ///< Only for RecorderSettings::after_launch.
};

struct Call {
  std::string name{};
  cl_int code = CL_SUCCESS;
  bool blocked = false;  ///< It made the host wait for a command.
  os::Frames frames{};
  Span commands{};                     ///< The ids of those that it enqueued.
  std::vector<std::size_t> saw{};      ///< The commands whose end the host learnt of from it.
  std::vector<std::size_t> flushed{};  ///< Those that it sent to their device.
};

/// What an answer did during one call, as things stood when it returned.
struct Recording {
  std::vector<Call> calls{};
  std::vector<Command> commands{};

  /// How often the function was called with success.
  [[nodiscard]] int count(std::string_view function) const;
  [[nodiscard]] std::vector<Command> of_type(cl_command_type type) const;
  /// All launches, or those of the kernel with this name.
  [[nodiscard]] std::vector<Command> launches(std::string_view kernel_name = {}) const;
  /// By creating, writing or unmapping buffers.
  std::size_t bytes_to_device = 0;
  /// By reading, or by any map but one with CL_MAP_WRITE_INVALIDATE_REGION.
  std::size_t bytes_to_host = 0;
  /// Successful builds of programs that were made from source.
  int compilations = 0;
};

struct RecorderSettings {
  cl_device_id device = nullptr;  ///< The real device.
  /// The program that reads kernels for the tracer. Without it they run as they are written.
  std::string clang{};
  bool unoptimised = false;       ///< Build every program with -cl-opt-disable.
  std::string default_options{};  ///< Added to a build whose options name no language version.
  std::string forgiven{};         ///< The kind of mistake whose effects are left out.
  /// Only record: commands run as the driver likes, on the host's own memory, within the device's
  /// own limits. This measures what the recorder is worth; no verdict is reached in this way.
  bool plain = false;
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
Machine play(Machine machine);
/// Makes the answer's `nth` call of `function` from now on, counted from 1, fail with `code`.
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
/// How many references the program still holds to an object; 0 for an unknown handle.
int references_to(void* handle);

/// What clGetEventProfilingInfo says of a command, in nanoseconds. Drivers' clocks cannot be
/// trusted to tell two moments apart, so the times are made up, and all their differences differ.
cl_ulong played_time(const Command& command, cl_profiling_info moment);

/// The finite, unlikely word that fills memory which nothing has written. Each buffer gets another
/// `variant`, so that garbage which is copied or added up does not pass for the original.
std::uint32_t poison_word(unsigned variant);
bool is_poison(std::uint32_t word);
void poison(void* memory, std::size_t bytes, unsigned variant);

}  // namespace workbook::trace
