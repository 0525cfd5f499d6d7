#include "learn/loop/state.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/timing.hpp"
#include "cli/launcher.hpp"
#include "engine/progress.hpp"
#include "learn/hints.hpp"
#include "learn/loop/screen.hpp"
#include "learn/solution.hpp"
#include "os/os.hpp"

namespace workbook {
namespace {

std::size_t line_count(std::string_view text) {
  return std::count(text.begin(), text.end(), '\n');
}

std::string key_line(const std::vector<std::pair<const char*, const char*>>& keys,
                     const Display& display) {
  std::string line;
  for (const auto& [key, action] : keys)
    line += fmt::format("{}{} {}", line.empty() ? "" : "  ", display.bold(key), action);
  return line;
}

std::string places(const Request& request, const Display& display) {
  const fs::path folder = request.exercise->work_folder();
  std::string text = fmt::format("{}  {}\n", display.bold("Lesson"),
                                 short_path(folder.parent_path() / "README.md"));
  if (request.exercise->program && !fs::exists(folder.parent_path() / "README.md")) text.clear();
  for (const std::string& name : request.exercise->files) {
    const bool there = request.answer.paths.contains(name);
    text += fmt::format("{}    {}\n", display.bold("Edit"),
                        short_path(there ? request.answer.paths.at(name) : folder / name));
    if (!there)
      text += fmt::format("        It is missing. `{} reset {}` brings it back.\n", launcher(),
                          request.exercise->id);
  }
  return text;
}

std::string next_step(const LoopState& state, const Display& display) {
  const Status status = state.verdicts[state.current].status;
  if (status == Status::error) return "`workbook doctor` examines this machine.\n";
  if (worth_debugging(*state.request().exercise, state.verdicts[state.current]))
    return display.faint(fmt::format("  `workbook debug {}` steps through this case.",
                                     state.request().exercise->id)) +
           "\n";
  if (is_open(state.verdicts[state.current])) return "";
  const std::optional<std::size_t> next = next_open(state.requests, state.verdicts, state.current);
  std::string text = "\n";
  if (status == Status::passed && state.request().exercise->has_solution())
    text += fmt::format("Passed! Press {} to see our solution beside yours.\n", display.bold("s"));
  if (status == Status::passed && can_be_timed(*state.request().exercise))
    text += fmt::format("`workbook bench {}` times it.\n", state.request().exercise->id);
  if (!next)
    return text +
           "You have done every exercise that this machine can check. Well done!\n`workbook new "
           "DIR` starts a project of your own.\n";
  const Exercise& exercise = *state.requests[*next].exercise;
  const bool new_chapter = exercise.chapter != state.request().exercise->chapter;
  return text + fmt::format("Press {} to go on to {}{}.\n", display.bold("n"), exercise.id,
                            new_chapter ? ", in chapter " + exercise.chapter : "");
}

void fill_exercise(Page& page, const LoopState& state, const Display& display) {
  const Exercise& exercise = *state.request().exercise;
  page.body =
      fmt::format("{}\n{}", places(state.request(), display), display.task(exercise.task()));
  if (!page.body.ends_with("\n\n")) page.body += "\n";
  if (state.focus == LoopState::Focus::hint) {
    const std::size_t earlier = std::min(state.hints - 1, exercise.hints().size());
    page.focus = line_count(page.body + hints_text(exercise, 1, earlier, display));
  }
  page.body += hints_text(exercise, 1, state.hints, display);
  if (!page.body.ends_with("\n\n")) page.body += "\n";
  if (state.focus == LoopState::Focus::verdict) page.focus = line_count(page.body);
  // The last verdict stays while the next is on its way, so that the page does not jump.
  page.body += display.verdict(state.request(), state.verdicts[state.current], true);
  if (!state.stale[state.current]) page.body += pasteable(next_step(state, display));
  if (state.passed()) page.body += state.made.value_or("");
}

void fill_list(Page& page, const LoopState& state, const Display& display) {
  for (std::size_t i = 0; i < state.requests.size(); ++i) {
    const Exercise& exercise = *state.requests[i].exercise;
    if (i == 0 || exercise.chapter != state.requests[i - 1].exercise->chapter)
      page.body += display.bold(exercise.chapter) + "\n";
    const bool chosen = i == state.pointer;
    const std::size_t half_a_screen = std::max(os::terminal_size().rows - 6, 0) / 2;
    if (chosen) page.focus = std::max(line_count(page.body), half_a_screen) - half_a_screen;
    const std::string row = row_for(exercise);
    page.body +=
        fmt::format("{} {} {}\n", chosen ? ">" : " ", display.mark(state.verdicts[i].status),
                    chosen ? display.styled("7", row) : row);
  }
}

std::string status_line(const LoopState& state, const Display& display) {
  if (state.asks_about_solution)
    return "You have not passed this one yet. See our solution anyway?\n";
  if (!state.remark.empty()) return state.remark + "\n";
  if (!state.activity.empty()) return state.activity + "\n";
  std::string line = display.headline(state.verdicts[state.current]);
  if (is_open(state.verdicts[state.current]))
    line.insert(line.size() - 1, display.faint("   It is checked each time you save."));
  return line;
}

std::string keys_for(const LoopState& state, const Display& display) {
  if (state.asks_about_solution) return key_line({{"y", "yes"}, {"n", "no"}}, display);
  if (state.view == LoopState::View::list)
    return key_line({{"↑↓", "choose"}, {"Enter", "go there"}, {"Esc", "back"}, {"q", "quit"}},
                    display);
  if (state.view != LoopState::View::exercise)
    return key_line({{"↑↓", "scroll"}, {"Esc", "back"}, {"n", "next"}, {"q", "quit"}}, display);
  return key_line({{"h", "hint"},
                   {"p", "picture"},
                   {"x", "example"},
                   {"s", "solution"},
                   {"l", "list"},
                   {"n", "next"},
                   {"r", "recheck"},
                   {"q", "quit"}},
                  display);
}

}  // namespace

Page page_of(const LoopState& state, const Display& display) {
  Page page{.head = display.progress(state.verdicts),
            .foot = status_line(state, display) + keys_for(state, display)};
  const Exercise& exercise = *state.request().exercise;
  page.head.insert(page.head.size() - 1, fmt::format("  {} {}", display.faint(exercise.chapter),
                                                     display.bold(exercise.id)));
  if (state.view == LoopState::View::exercise) fill_exercise(page, state, display);
  if (state.view == LoopState::View::list) fill_list(page, state, display);
  if (state.view == LoopState::View::example) page.body = state.example;
  if (state.view == LoopState::View::solution)
    page.body = solution_text(state.request(), state.device, "", display);
  return page;
}

}  // namespace workbook
