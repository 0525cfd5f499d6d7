#include "learn/solution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "bench/history.hpp"
#include "bench/kernels/written_for.hpp"
#include "cli/columns.hpp"
#include "cli/launcher.hpp"
#include "learn/commands.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kShownAnswer = 32 << 10;
constexpr std::size_t kWideEnough = 120;  // Two halves in which few lines are folded.
constexpr const char* kNoSolution =
    "This copy of the workbook has no solutions. Your instructor has them.\n";
constexpr const char* kYourColour = "33";
constexpr const char* kOurColour = "36";

std::vector<std::string> without_spacing(const std::vector<std::string_view>& lines) {
  std::vector<std::string> bare(lines.begin(), lines.end());
  for (std::string& line : bare) std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
  return bare;
}

std::string interleaved(const std::vector<LinePair>& pairs, const Display& display) {
  std::string text = fmt::format("{}   {}\n\n", display.styled(kYourColour, "- only yours"),
                                 display.styled(kOurColour, "+ only ours"));
  for (const auto& [yours, ours] : pairs) {
    const std::string line = fmt::format("{} {}",
                                         !ours    ? '-'
                                         : !yours ? '+'
                                                  : ' ',
                                         ours ? *ours : *yours);
    text += (yours && ours ? line : display.styled(ours ? kOurColour : kYourColour, line)) + "\n";
  }
  return text;
}

std::string side_by_side(const std::vector<LinePair>& pairs, const Display& display) {
  const std::size_t half = std::min<std::size_t>((display.columns() - 3) / 2, 100);
  std::string text =
      fmt::format("{}   {}\n", padded(display.bold("Yours"), half), display.bold("Ours"));
  std::vector<std::string> left;
  std::vector<std::string> right;
  const auto add = [&](std::vector<std::string>& side, std::string_view line) {
    for (std::string& row : rows_of(line, half)) side.push_back(std::move(row));
  };
  const auto flush = [&](const std::string& between) {
    const std::size_t rows = std::max(left.size(), right.size());
    left.resize(rows);
    right.resize(rows);
    for (std::size_t i = 0; i < rows; ++i)
      text += fmt::format("{} {} {}\n", padded(left[i], half), between, right[i]);
    left.clear();
    right.clear();
  };
  for (const auto& [yours, ours] : pairs) {
    if (yours && ours) {
      flush("≠");
      add(left, *yours);
      add(right, *ours);
      flush(display.faint("│"));
    } else {
      add(yours ? left : right,
          display.styled(yours ? kYourColour : kOurColour, yours ? *yours : *ours));
    }
  }
  flush("≠");
  return text;
}

// Empty unless the student's device is a CPU, and there is a rung for one.
std::string offer_of_rung(const Exercise& exercise, const std::string& device) {
  for (const auto& [name, files] : exercise.rungs()) {
    if (device != bench::kForCpu || device != bench::device_of_rung(name)) continue;
    return fmt::format(
        "This solution is written for a GPU. Your device is a CPU, on which it may be no faster "
        "than the simplest kernel. This shows our kernel for a CPU:\n"
        "    ./workbook solution {} --rung {}\n\n",
        exercise.id, name);
  }
  return "";
}

std::string list_of_rungs(const Exercise& exercise, const std::string& device) {
  std::string rows;
  for (const auto& [name, files] : exercise.rungs()) {
    const std::string_view written_for = bench::device_of_rung(name);
    rows +=
        fmt::format("  {:<14} for {}{}\n", name,
                    written_for == bench::kForAny ? "any device" : fmt::format("a {}", written_for),
                    written_for == device ? ", like your device" : "");
  }
  if (rows.empty()) return "";
  return fmt::format(
      "Other right answers, each of which says what it changes for the sake of speed:\n{0}"
      "`workbook solution {1} --rung NAME` shows one.\n"
      "`workbook bench {1} --rungs` times them on your device.\n",
      rows, exercise.id);
}

// "4-cpu" may be typed as "4" or "cpu" too.
std::string rung_named(const Exercise& exercise, const std::string& typed) {
  std::string names;
  for (const auto& [name, files] : exercise.rungs()) {
    if (name == typed || name.starts_with(typed + "-") || name.ends_with("-" + lower_case(typed)))
      return name;
    names += " " + name;
  }
  throw UsageError(
      names.empty() ? fmt::format("{} has no rungs, only a solution.", exercise.id)
                    : fmt::format("{} has no rung \"{}\". It has:{}", exercise.id, typed, names));
}

bool agrees(const std::string& question) {
  std::signal(SIGINT, SIG_DFL);  // No child is running, and Ctrl-C must end the wait.
  fmt::print(stderr, "{} [y/N] ", question);
  std::string reply;
  std::getline(std::cin, reply);
  return lower_case(trim(reply)).starts_with('y');
}

}  // namespace

std::vector<LinePair> align_lines(std::string_view yours, std::string_view ours) {
  const std::vector<std::string_view> left = lines_of(yours);
  const std::vector<std::string_view> right = lines_of(ours);
  const std::vector<std::string> a = without_spacing(left);
  const std::vector<std::string> b = without_spacing(right);
  // shared[i][j] is how many lines a[i…] and b[j…] can have in common.
  std::vector shared(a.size() + 1, std::vector<int>(b.size() + 1));
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;)
      shared[i][j] =
          a[i] == b[j] ? shared[i + 1][j + 1] + 1 : std::max(shared[i + 1][j], shared[i][j + 1]);
  }
  std::vector<LinePair> pairs;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      pairs.push_back({left[i++], right[j++]});
    } else if (j == b.size() || (i < a.size() && shared[i + 1][j] >= shared[i][j + 1])) {
      pairs.push_back({.yours = left[i++]});
    } else {
      pairs.push_back({.ours = right[j++]});
    }
  }
  return pairs;
}

std::string solution_text(const Request& request, const std::string& device,
                          const std::string& rung, const Display& display) {
  const Exercise& exercise = *request.exercise;
  if (!exercise.has_solution()) return kNoSolution;
  std::string text = rung.empty() ? display.prose(offer_of_rung(exercise, device)) : "";
  const Files shown = rung.empty() ? exercise.solution() : exercise.rungs().at(rung);
  for (const auto& [name, ours] : shown) {
    const auto file = request.answer.files.find(name);
    const std::string yours = file == request.answer.files.end()
                                  ? ""
                                  : printable(shorten(without_bom(file->second), kShownAnswer));
    const std::vector<LinePair> pairs = align_lines(yours, ours);
    text += fmt::format(
        "{}\n{}\n", display.bold(rung.empty() ? name : fmt::format("{}, rung {}", name, rung)),
        (display.columns() >= kWideEnough ? side_by_side : interleaved)(pairs, display));
  }
  return text + display.prose(list_of_rungs(exercise, device));
}

int show_solution(Engine& engine, const Call& call, const std::string& rung) {
  const Request request = one_request(engine, call);
  const std::string& id = request.exercise->id;
  if (!request.exercise->has_solution()) {
    fmt::print("{}", kNoSolution);
    return kExitFailed;
  }
  const std::string shown = rung.empty() ? "" : rung_named(*request.exercise, rung);
  const bool earned = call.yes || (request.started() &&
                                   verdict_for(engine, request, call).status == Status::passed);
  if (!earned && !agrees(fmt::format("You have not passed {} yet. See our solution anyway?", id))) {
    fmt::print("Not shown. Try `{1} hint {0}`, or `{1} solution {0} --yes`.\n", id, launcher());
    return kExitFailed;
  }
  fmt::print("{}",
             solution_text(request, last_timed_device(engine.installation()), shown, Display()));
  return 0;
}

}  // namespace workbook
