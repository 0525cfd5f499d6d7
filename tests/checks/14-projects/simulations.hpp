/// \file
/// What the checks of life and nbody share: the rules for host code that makes a film.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "check/check.hpp"
#include "check/command_faults.hpp"
#include "check/session.hpp"
#include "text/text.hpp"

namespace workbook::check::simulations {

inline constexpr const char* kGiven = "14-projects/simulations_given.cl";

/// Whose kernel the answer's host code is handed.
enum class Kernel { given, answers };

struct Film {
  int frames = 1;
  int steps = 1;  ///< Before each frame.

  [[nodiscard]] int all_steps() const { return frames * steps; }
};

inline constexpr const char* kSwapRoles =
    "Some work-items overwrite what others have not read yet. Let two buffers swap roles.";

/// The given kernels have no race of their own, so one can only come of buffers that overlap.
inline void blame_races_on_shared_buffers(Kernel kernel) {
  reword_findings([kernel](Finding& finding) {
    if (kernel != Kernel::given || finding.rule != "given-kernel-race") return;
    finding.message = fmt::format(
        "in {}, a race on {}: {} {}, and {} {}\nTwo of its arguments are the same buffer. {}",
        finding.field("launch"), finding.field("element"), finding.field("first"),
        finding.field("first_action"), finding.field("second"), finding.field("second_action"),
        kSwapRoles);
  });
}

/// Whether there is a launch for each step, each of which reads what the one before it wrote. The
/// kernel's first two arguments are `in` and `out`.
inline testing::AssertionResult steps_follow_on(const char* kernel, Film film) {
  if (auto ran = launched(kernel); !ran) return ran;
  const std::vector<Command> launches = last_call().launches(kernel);
  if (std::ssize(launches) != film.all_steps()) {
    return fault_of(launches.front(), Kind::task_not_done,
                    fmt::format("{} is launched {}, expected {}\nThat is {} before each of {}.",
                                kernel, count_of(launches.size(), "time"), film.all_steps(),
                                count_of(film.steps, "step"), count_of(film.frames, "frame")));
  }
  for (std::size_t i = 0; i < launches.size(); ++i) {
    if (launches[i].buffers[0] == launches[i].buffers[1]) {
      return fault_of(
          launches[i], Kind::data_race,
          fmt::format("step {} has the same buffer as `in` and as `out`\n{}", i + 1, kSwapRoles));
    }
  }
  // Copies and transfers can carry the state too, and have findings of their own.
  const auto carried = [&](const Command& after, const Command& before) {
    return std::ranges::any_of(last_call().commands, [&](const Command& command) {
      const bool writes = command.type != CL_COMMAND_READ_BUFFER && !command.buffers.empty();
      return writes && command.id > after.id && command.id < before.id;
    });
  };
  for (std::size_t i = 1; i < launches.size(); ++i) {
    if (launches[i].buffers[0] == launches[i - 1].buffers[1]) continue;
    if (carried(launches[i - 1], launches[i])) continue;
    return fault_of(launches[i], Kind::task_not_done,
                    fmt::format("step {} does not read the buffer that step {} wrote\nSwap the "
                                "buffers after every step, also the last one of a frame, and set "
                                "both arguments again: the kernel does not see your variables.",
                                i + 1, i));
  }
  return testing::AssertionSuccess();
}

/// Whether `buffers` buffers of `bytes` each serve all steps, all but one of which are sent once,
/// and only the frames come back.
inline testing::AssertionResult stays_on_the_device(Film film, std::size_t bytes,
                                                    std::size_t buffers) {
  const Recording& made = last_call();
  bool has_launched = false;
  std::size_t fetched = 0;
  for (const Command& command : made.commands) {
    const bool fetches = command.type == CL_COMMAND_READ_BUFFER ||
                         command.type == CL_COMMAND_READ_BUFFER_RECT ||
                         command.type == CL_COMMAND_MAP_BUFFER;
    // A map before the first launch is a way to fill a buffer.
    if (fetches && has_launched) fetched += command.bytes;
    if (fetched > film.frames * bytes) {
      return fault_of(command, Kind::over_budget,
                      fmt::format("the host reads back more than the {} bytes of {}\nRead only "
                                  "after a frame's last step. The next step finds its input on "
                                  "the device.",
                                  film.frames * bytes, count_of(film.frames, "frame")));
    }
    if (command.type == CL_COMMAND_COPY_BUFFER || command.type == CL_COMMAND_COPY_BUFFER_RECT) {
      return fault_of(command, Kind::over_budget,
                      "one buffer is copied into another\nLet the two swap roles instead, which "
                      "moves no data.");
    }
    if (has_launched && command.type == CL_COMMAND_WRITE_BUFFER) {
      return fault_of(command, Kind::over_budget,
                      "the host sends data again after a step\nA buffer keeps its contents between "
                      "launches, so the next step can read what this one wrote.");
    }
    has_launched = has_launched || command.type == CL_COMMAND_NDRANGE_KERNEL;
  }
  const auto created = static_cast<std::size_t>(made.count("clCreateBuffer"));
  if (created > buffers) {
    return failure({Kind::over_budget,
                    fmt::format("{} buffers are created, and {} are enough\n"
                                "Make them once, before the loops, and use them in every step.",
                                created, buffers)});
  }
  return that(made.bytes_to_device <= (buffers - 1) * bytes, Kind::over_budget,
              "the host sends {} bytes to the device, and may send {}\n"
              "Send the initial state once, before the loops. The buffer that the first step "
              "writes needs no contents.",
              made.bytes_to_device, (buffers - 1) * bytes);
}

inline testing::AssertionResult has_all_frames(std::size_t count, Film film) {
  return that(std::cmp_equal(count, film.frames), Kind::wrong_value,
              "the film has {}, expected {}{}", count_of(count, "frame"), film.frames,
              std::cmp_equal(count, film.frames + 1) ? "\n"
                                                       "The initial state is not one of the frames."
                                                     : "");
}

/// Explains a wrong frame by the number of steps after which it would be right, if there is one.
inline std::string mistimed(int frame, Film film, const std::function<bool(int)>& is_state_after) {
  const int due = (frame + 1) * film.steps;
  if (is_state_after(due - 1)) {
    return fmt::format(
        "This frame is one step behind: it should show the state after {}. Which of the two "
        "buffers did the last launch write, and which do you read?",
        count_of(due, "step"));
  }
  for (int steps = 0; steps <= film.all_steps(); ++steps) {
    if (!is_state_after(steps)) continue;
    return fmt::format("This frame shows the state after {}, and should show that after {}.",
                       count_of(steps, "step"), due);
  }
  return "";
}

}  // namespace workbook::check::simulations
