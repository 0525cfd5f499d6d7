#include "learn/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/launcher.hpp"
#include "learn/commands.hpp"

namespace workbook {
namespace {

fs::path hint_count_file(const Engine& engine, const Exercise& exercise) {
  return engine.installation().cache / "hints" / exercise.id;
}

}  // namespace

std::size_t hints_given(const Engine& engine, const Exercise& exercise) {
  const fs::path file = hint_count_file(engine, exercise);
  const std::size_t count =
      fs::is_regular_file(file) ? std::strtoul(read_file(file).c_str(), nullptr, 10) : 0;
  return count > exercise.hints().size() + 1 ? 0 : count;
}

std::size_t take_hint(const Engine& engine, const Exercise& exercise) {
  const std::size_t count = std::min(hints_given(engine, exercise), exercise.hints().size()) + 1;
  write_file(hint_count_file(engine, exercise), std::to_string(count));
  return count;
}

std::string hints_text(const Exercise& exercise, std::size_t first, std::size_t last,
                       const Display& display) {
  const std::vector<Markdown> hints = exercise.hints();
  std::string text;
  for (std::size_t number = first; number <= std::min(last, hints.size()); ++number) {
    text += fmt::format(
        "{}\n{}\n",
        display.bold(fmt::format("Hint {} of {} for {}", number, hints.size(), exercise.id)),
        display.task(hints[number - 1]));
  }
  if (last <= hints.size()) return text;
  return text + (hints.empty() ? "This exercise has no hints." : "That was every hint.") +
         fmt::format(
             " If you are still stuck:\n"
             "  {1} run {0}        its input and output on a small example\n"
             "  {1} show {0}       a picture of what went wrong\n",
             exercise.id, launcher()) +
         (exercise.program ? ""
                           : fmt::format("  {} debug {}      the failing case, line by line\n",
                                         launcher(), exercise.id)) +
         (exercise.has_solution()
              ? fmt::format("  {} solution {}   ours beside yours\n", launcher(), exercise.id)
              : "");
}

int give_hint(Engine& engine, const Call& call) {
  const Exercise& exercise = *one_request(engine, call).exercise;
  const std::size_t count = take_hint(engine, exercise);
  const std::size_t first = count > exercise.hints().size() ? 1 : count;
  fmt::print("{}", hints_text(exercise, first, count, Display()));
  return 0;
}

}  // namespace workbook
