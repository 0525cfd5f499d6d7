/// \file
/// The commands that show what an answer does. Each returns the exit code.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/exit_code.hpp"
#include "cli/requests.hpp"

namespace workbook {

int run_example(Engine& engine, const Call& call);
int show_picture(Engine& engine, const Call& call);
int debug_answer(Engine& engine, const Call& call);

/// What the student typed after `try`.
struct TryCall {
  std::string what{};                    ///< A kernel file, or an exercise's id.
  std::vector<std::string> arguments{};  ///< Each is NAME=VALUE.
  std::string global{};
  std::string local{};
  std::string kernel{};
  std::string build_options{};
  std::string answers{};
  bool show = false;
  bool watch = false;
};

int try_kernel(Engine& engine, const TryCall& call);

/// What the student typed after the name of an exercise's own command, beyond the usual.
struct ExerciseCall {
  std::map<std::string, std::string> options{};  ///< It has every option of the command.
  std::string data{};                            ///< The data set's folder, or empty for Debian's.
};

/// Runs the [command] of the exercise that `call` names.
int run_exercise_command(Engine& engine, const Call& call, const ExerciseCall& own);

}  // namespace workbook
