/// \file
/// What the loop has in front of the student, and how that looks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/display.hpp"
#include "engine/engine.hpp"
#include "learn/loop/screen.hpp"

namespace workbook {

struct LoopState {
  enum class View { exercise, list, example, solution };
  enum class Focus { task, hint, verdict };

  std::vector<Request> requests{};
  std::vector<Verdict> verdicts{};
  std::vector<bool> stale{};  ///< Whether a verdict has yet to be reached anew.
  std::size_t current = 0;

  View view = View::exercise;
  Focus focus = Focus::task;
  std::size_t hints = 0;
  std::size_t pointer = 0;  ///< In the list.
  std::string example{};
  std::string device{};               ///< The kind that the student times on: "CPU" or "GPU".
  std::optional<std::string> made{};  ///< What a passed answer made, once that has been asked for.
  bool asks_about_solution = false;
  std::string activity{};  ///< What the worker is doing; empty if nothing.
  std::string remark{};    ///< Shown until the next key or save.

  [[nodiscard]] const Request& request() const { return requests[current]; }
  [[nodiscard]] bool passed() const {
    return !stale[current] && verdicts[current].status == Status::passed;
  }
};

Page page_of(const LoopState& state, const Display& display);

}  // namespace workbook
