/// \file
/// Commands and calls, as the recorder has seen them.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ocl/api.hpp"
#include "os/os.hpp"
#include "trace/kernel/parameters.hpp"
#include "trace/kernel/trace.hpp"

namespace workbook::trace {

/// Bytes, or the ids of commands, from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A set of commands that are known to have finished.
struct Past {
  std::size_t all_below = 0;
  std::vector<Span> also{};  ///< In rising order, with a gap before each.

  [[nodiscard]] bool contains(std::size_t id) const;
  /// The ids below `end` that it lacks, in rising order.
  [[nodiscard]] std::vector<std::size_t> missing_below(std::size_t end) const;
  void add(std::size_t id) { add(Past{0, {{id, id + 1}}}); }
  void add(const Past& other);
};

/// What a command does to one buffer. Offsets are in the whole buffer, also for a sub-buffer.
struct Touch {
  cl_mem buffer = nullptr;
  bool writes = false;
  std::vector<Span> spans{};  ///< In rising order.
  bool is_guess = false;      ///< A kernel is taken to write only because its pointer is not const.
};

/// Whether they have a byte in common.
bool overlap(const Touch& first, const Touch& second);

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
  /// What it cannot overlap with. Unlike `past`, this has what the host has only polled, and leaves
  /// out what only another thread has waited for.
  Past behind{};
  bool ran = false;  ///< False while a user event holds it back.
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
  std::string kernel_file{};  ///< Empty for a kernel of the checks.
  unsigned dimensions = 0;
  Ids offset{0, 0, 0};
  Ids global{1, 1, 1};
  Ids local{0, 0, 0};                      ///< Zeros if the driver was left to choose.
  std::shared_ptr<const Trace> trace{};    ///< Null unless all of the launch was traced.
  std::vector<ArgumentState> arguments{};  ///< Only for RecorderSettings::after_launch.
};

/// One call of an OpenCL function.
struct ApiCall {
  std::string name{};
  cl_int code = CL_SUCCESS;
  bool blocked = false;  ///< It made the host wait for a command.
  bool in_callback = false;
  bool on_own_thread = false;  ///< On a thread that the answer has started.
  os::Frames frames{};
  Span commands{};                     ///< The ids of those that it enqueued.
  std::vector<std::size_t> saw{};      ///< The commands whose end the host learnt of from it.
  std::vector<std::size_t> flushed{};  ///< Those that it sent to their device.
};

/// What an answer did during one call, as things stood when it returned.
struct Recording {
  std::vector<ApiCall> calls{};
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

}  // namespace workbook::trace
