/// \file
/// The six kinds of work: their data, their right results, and how each exercise is launched.
#pragma once

#include <optional>
#include <string>

#include "bench/kernels/problem.hpp"

namespace workbook::bench {

/// Host code from a module. Its real type is that of the exercise's function.
using HostCode = void (*)();

struct TimedExercise {
  const char* id;
  Work work;
  /// Enqueues the work. `host` is null for an exercise that has only a kernel.
  void (*launch)(Problem& problem, const cl::Program& program, HostCode host);
};

/// Throws std::invalid_argument if no exercise of this id can be timed.
const TimedExercise& timed_exercise(std::string_view id);
/// The exercise with the work's fastest solution, and its ladder if there is one.
const TimedExercise& fastest_at(Work work);
/// "5×5 convolution of 4096 × 4096 floats".
std::string describe(const Problem& problem);

/// With a `side` of 0, it chooses one that suits the device. The inputs are still on the host.
/// Throws std::invalid_argument if the problem does not fit the device's memory.
Problem make_problem(Work work, const cl::Device& device, int side);

/// What is wrong with the output's host memory, if anything.
std::optional<std::string> find_wrong_output(const Problem& problem);

}  // namespace workbook::bench
