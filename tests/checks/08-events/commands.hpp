/// \file
/// What the checks of this chapter share: their kernel, and ways to pick out an answer's commands.
#pragma once

#include <string_view>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::events {

/// The kernel `amplify`, with a gain that the answer cannot know as its last argument.
struct Amplifier {
  cl::Kernel kernel = given_kernel("08-events/given.cl", "amplify");
  float gain = static_cast<float>(random_int(2, 99));

  Amplifier() { kernel.setArg(3, gain); }

  [[nodiscard]] std::vector<float> results_for(std::vector<float> values) const {
    for (float& value : values) value *= gain;
    return values;
  }
};

/// An Amplifier with all its arguments set, ready to be launched over `n` items.
struct Job : Amplifier {
  std::vector<float> input;
  cl::Buffer in;
  cl::Buffer out;

  explicit Job(int n)
      : input(random_vector(n)),
        in(buffer_of(input, CL_MEM_READ_ONLY)),
        out(context(), CL_MEM_WRITE_ONLY, sizeof(float) * n) {
    kernel.setArg(0, in);
    kernel.setArg(1, out);
    kernel.setArg(2, n);
  }
};

inline bool is_launch(const Command& command) {
  return command.type == CL_COMMAND_NDRANGE_KERNEL;
}

inline bool is_upload(const Command& command) {
  return command.type == CL_COMMAND_WRITE_BUFFER || command.type == CL_COMMAND_WRITE_BUFFER_RECT ||
         (command.type == CL_COMMAND_UNMAP_MEM_OBJECT && command.touches.front().writes);
}

inline bool is_download(const Command& command) {
  return command.type == CL_COMMAND_READ_BUFFER || command.type == CL_COMMAND_READ_BUFFER_RECT ||
         command.type == CL_COMMAND_MAP_BUFFER;
}

/// A launch, and the first read or map of its output that follows. Either may be null.
struct Orders {
  const Command* launch = nullptr;
  const Command* download = nullptr;
};

inline Orders orders_in(const std::vector<Command>& commands) {
  Orders orders;
  for (const Command& command : commands) {
    if (orders.launch == nullptr) {
      if (is_launch(command)) orders.launch = &command;
    } else if (is_download(command) && command.buffers.front() == orders.launch->buffers[1]) {
      orders.download = &command;
      break;
    }
  }
  return orders;
}

/// How things stood when an answer called a function that the check had handed it.
struct Interlude {
  std::size_t first_command = trace::command_count();
  int calls = 0;
  std::vector<Command> commands{};  ///< Those enqueued since the Interlude was made.
  trace::Past waited_for{};

  /// To be called by that function. Only the first call's state is kept.
  void note() {
    if (++calls > 1) return;
    for (std::size_t id = first_command; id < trace::command_count(); ++id) {
      commands.push_back(trace::command_at(id));
    }
    waited_for = trace::host_past();
  }

  /// Whether the function was called once, after the launch and the read had been enqueued.
  [[nodiscard]] testing::AssertionResult follows_orders(std::string_view function) const {
    if (calls != 1) {
      return that(false, Kind::task_not_done, "{} was called {} times, expected once", function,
                  calls);
    }
    const Orders orders = orders_in(commands);
    return that(orders.download != nullptr, Kind::task_not_done,
                "{} was called before the {} was enqueued\n"
                "First enqueue both commands: the kernel, and the read of its results.",
                function, orders.launch == nullptr ? "kernel" : "read");
  }
};

/// Whether the latest call launched this kernel once, over the work-items 0 to n - 1.
inline testing::AssertionResult launched_over(std::string_view kernel_name, std::size_t n) {
  if (auto once = launched(kernel_name, 1); !once) return once;
  const Command launch = last_call().launches(kernel_name).front();
  if (launch.global == trace::Ids{n, 1, 1} && launch.offset == trace::Ids{}) {
    return testing::AssertionSuccess();
  }
  const std::string rows = launch.dimensions > 1 ? fmt::format("×{}", launch.global[1]) : "";
  return failure(
      {.kind = Kind::task_not_done,
       .message = fmt::format("{} runs over {}{} work-items from id {}, expected {} from id 0",
                              launch.name, launch.global[0], rows, launch.offset[0], n),
       .frames = launch.frames});
}

}  // namespace workbook::check::events
