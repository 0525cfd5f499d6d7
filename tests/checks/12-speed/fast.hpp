/// \file
/// What the checks of the fast_* exercises share. There the answer picks its kernels and launches.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "check/traffic.hpp"

namespace workbook::check::speed {

using Buffers = std::vector<cl::Buffer>;
using Enqueue = std::function<void(cl::CommandQueue&, const cl::Program&, const Buffers&)>;

/// Ends the check unless the latest call left all the work to launches with a local size.
inline void require_only_launches(const std::string& id) {
  if (last_call().launches().empty()) {
    stop({Kind::task_not_done, fmt::format("no kernel was launched\nTake one from `program`, which "
                                           "is {0}.cl, and enqueue it in {0}.cpp.",
                                           id)});
  }
  if (last_call().bytes_to_host > 0) {
    stop({Kind::task_not_done,
          "the host reads from a buffer\nThe data stays on the device: only enqueue the work."});
  }
  for (const Command& launch : last_call().launches()) {
    if (launch.local[0] != 0) continue;
    stop({.kind = Kind::task_not_done,
          .message = launch.name + " is launched without a local size\nThe counts depend on which "
                                   "work-items share a group, so the driver must not pick them.",
          .frames = launch.frames});
  }
}

/// Lets `run` and `show` draw each buffer in its shape, whichever argument the answer makes of it.
inline void show_shapes(const std::vector<Argument>& arguments, const Buffers& buffers) {
  std::map<cl_mem, Shape> known;
  for (std::size_t i = 0; i < buffers.size(); ++i) known[buffers[i]()] = arguments[i].shape;
  trace::name_commands([known](const Command& command) {
    std::vector<Shape> shapes;
    shapes.reserve(command.buffers.size());
    for (cl_mem buffer : command.buffers)
      shapes.push_back(known.contains(buffer) ? known.at(buffer) : Shape{});
    case_record::expect_shapes(std::move(shapes));
    return command.name;
  });
}

/// Calls the answer `id` with its own program and a guarded buffer for each argument, and waits.
inline Launched run_answer(const std::string& id, const std::vector<Argument>& arguments,
                           const Enqueue& enqueue) {
  const cl::Program program = answer_program(id);
  cl::CommandQueue queue = make_queue();
  return with_guarded_buffers(id + ".cl", arguments, [&](const Buffers& buffers) {
    show_shapes(arguments, buffers);
    call([&] { enqueue(queue, program, buffers); });
    queue.finish();
    require_only_launches(id);
  });
}

/// Whether a launch of the latest call has groups for several compute units. Without this rule, one
/// work-item that does everything would have the best counts.
inline testing::AssertionResult shares_the_work() {
  constexpr std::size_t kFewestGroups = 4;
  std::size_t most = 0;
  for (const Command& launch : last_call().launches()) {
    std::size_t groups = 1;
    for (unsigned d = 0; d < launch.dimensions; ++d) groups *= launch.global[d] / launch.local[d];
    most = std::max(most, groups);
  }
  return that(most >= kFewestGroups, Kind::task_not_done,
              "no launch has more than {} group{}, expected at least {}\n"
              "A group runs on one compute unit, and the others are idle. Launch more groups for "
              "more data.",
              most, most == 1 ? "" : "s", kFewestGroups);
}

/// Floats of global and local memory together, so that an answer may use either.
struct FloatBudget {
  std::size_t trace::Bytes::*direction = &trace::Bytes::loaded;
  double most = 0;  ///< For each unit.
  std::size_t units = 0;
  const char* unit = "";  ///< "output".
  const char* advice = "";
};

inline testing::AssertionResult within(const FloatBudget& budget, const Counted& counted) {
  const auto floats_of = [&](const Traffic& traffic) {
    return (traffic.global.*budget.direction + traffic.local.*budget.direction) / sizeof(float);
  };
  const std::size_t floats = floats_of(counted.total());
  const double each = static_cast<double>(floats) / static_cast<double>(budget.units);
  if (each <= budget.most) return testing::AssertionSuccess();

  Finding finding{Kind::over_budget};
  std::size_t most = 0;
  for (const Counted::Launch& launch : counted.launches()) {
    for (const trace::Site& site : launch.sites) {
      if (floats_of(site.traffic) <= most) continue;
      most = floats_of(site.traffic);
      finding.file = launch.file;
      finding.line = site.line;
    }
  }
  finding.message = fmt::format(
      "the work-items {0} {1:.3g} floats for each {2}, and may {0} {3:g}\n"
      "That is {4} in all, in global and local memory together. No line {0}s more than this "
      "one.\n{5}",
      budget.direction == &trace::Bytes::loaded ? "load" : "store", each, budget.unit, budget.most,
      floats, budget.advice);
  return failure(std::move(finding));
}

/// Whole numbers, so that a student can redo a failure by hand, and sums are exact in any order.
/// None is 0, so a term that is left out always shows.
inline Grid<float> digits(Shape shape) {
  Grid<float> grid(shape);
  for (float& value : grid.values) {
    const int digit = random_int(-9, 8);
    value = static_cast<float>(digit < 0 ? digit : digit + 1);
  }
  return grid;
}

/// For same_grid(): says so if all the wrong outputs lie along the right or the bottom edge.
inline std::string cause_at_the_end(const std::vector<Index>& wrong, Shape shape) {
  Index first{shape.width, shape.height};
  for (const Index at : wrong) first = {std::min(first.x, at.x), std::min(first.y, at.y)};
  const bool columns =
      first.x > 0 && std::ssize(wrong) == std::ptrdiff_t{shape.width - first.x} * shape.height;
  const bool rows =
      first.y > 0 && std::ssize(wrong) == std::ptrdiff_t{shape.height - first.y} * shape.width;
  if (!columns && !rows) return "";
  return fmt::format(
      "Only the {}s from {} on are wrong. What happens where a vector, a block or a tile extends "
      "beyond the edge?",
      columns ? "column" : "row", columns ? first.x : first.y);
}

}  // namespace workbook::check::speed
