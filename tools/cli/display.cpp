#include "cli/display.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cli/columns.hpp"
#include "cli/launcher.hpp"
#include "os/os.hpp"
#include "text/text.hpp"
#include "verdict/score.hpp"

namespace workbook {
namespace {

constexpr std::size_t kWidestProse = 100;
constexpr std::size_t kOutputLines = 10;
constexpr std::size_t kBarCells = 25;

std::string source_line(const Finding& finding, const Answer& answer) {
  if (finding.line <= 0 || !answer.files.contains(finding.file)) return "";
  const std::vector<std::string_view> lines = lines_of(without_bom(answer.files.at(finding.file)));
  if (finding.line > std::ssize(lines)) return "";
  return printable(shorten(trim(lines[finding.line - 1]), 200));
}

// A suggested command counts as one word, since it could not be pasted with a line break in it.
std::string_view first_word(std::string_view line) {
  std::size_t end = line.find(' ');
  const std::size_t quote = line.substr(0, end).find('`');
  if (quote != std::string_view::npos && line.substr(quote + 1).starts_with(launcher() + " ")) {
    if (const std::size_t closing = line.find('`', quote + 1); closing != std::string_view::npos)
      end = line.find(' ', closing);
  }
  return line.substr(0, end);
}

// Empty unless a finding costs points that right output has earned.
std::string reason_for_score(const Verdict& verdict) {
  const Score score = score_of(verdict);
  if (score.worst == nullptr || score.earned == 0) return "";
  const std::string place =
      score.worst->line > 0 ? fmt::format(" ({}:{})", score.worst->file, score.worst->line) : "";
  return fmt::format("Score: right output earns {} of {}. This {} costs {:g}% of that: {}{}.",
                     score.earned, count_of(verdict.max_points(), "point"),
                     score.worst->is_topic ? "exercise is about this mistake, so it" : "mistake",
                     score.percent, title_of(*score.worst), place);
}

}  // namespace

std::string row_for(const Exercise& exercise) {
  return fmt::format("{:<21} {}", exercise.id, exercise.title);
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool wide_control = byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    if (wide_control) ++i;
    const bool control =
        wide_control || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t');
    if (byte != '\r') safe += control ? '?' : text[i];
  }
  return safe;
}

std::string short_path(const fs::path& path) {
  const std::string relative =
      to_text(fs::absolute(path).lexically_normal().lexically_relative(fs::current_path()));
  return printable(relative.empty() || relative.starts_with("..") ? to_text(path) : relative);
}

Display::Display()
    : colours_(os::prepare_terminal() && os::environment("NO_COLOR").empty()),
      columns_(os::terminal_size().columns) {}

std::string Display::styled(std::string_view code, std::string_view text) const {
  return colours_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string Display::wrapped(std::string_view written, std::string_view indent) const {
  const std::string respelled = pasteable(written);
  std::string_view line = respelled;
  if (line.starts_with(' ')) return fmt::format("{}{}\n", indent, line);
  std::string text;
  std::string row;
  const std::string hanging = std::string(indent) + (line.starts_with("- ") ? "  " : "");
  while (!line.empty()) {
    const std::string_view word = first_word(line);
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    if (!row.empty() &&
        indent.size() + width_of(row) + 1 + width_of(word) > std::min(columns_, kWidestProse)) {
      text += fmt::format("{}{}\n", indent, std::exchange(row, ""));
      indent = hanging;
    }
    row += (row.empty() ? "" : " ") + std::string(word);
  }
  return text + (row.empty() ? "\n" : fmt::format("{}{}\n", indent, row));
}

std::string Display::prose(std::string_view text, std::string_view indent) const {
  std::string all;
  for (const std::string_view line : lines_of(text)) all += wrapped(line, indent);
  return all;
}

std::string Display::output(std::string_view text, std::size_t most) const {
  const std::string safe = printable(text);
  const std::vector<std::string_view> lines = lines_of(safe);
  std::string shown = lines.empty() ? "" : "  It printed:\n";
  for (std::size_t i = 0; i < std::min(lines.size(), most); ++i)
    shown += fmt::format("  {} {}\n", faint("│"), shorten(lines[i], 200));
  return shown + (lines.size() > most ? "  " + faint("│ …") + "\n" : "");
}

std::string Display::mark(Status status) const {
  constexpr std::array<std::array<const char*, 2>, 5> kMarks = {
      {{"32", "✓"}, {"31", "✗"}, {"2", "·"}, {"33", "–"}, {"35", "!"}}};
  const auto [colour, sign] = kMarks.at(static_cast<std::size_t>(status));
  return styled(colour, sign);
}

std::string Display::headline(const Verdict& verdict) const {
  const auto passed = std::count_if(verdict.checks.begin(), verdict.checks.end(),
                                    [](const CheckResult& check) { return check.passed; });
  std::string score = fmt::format("{} of {}", passed, count_of(verdict.checks.size(), "check"));
  if (verdict.status == Status::failed)
    score += fmt::format(", {:g} of {}", verdict.points(), count_of(verdict.max_points(), "point"));
  if (verdict.status == Status::not_started) score = "not started";
  if (verdict.status == Status::skipped) score = "skipped";
  if (verdict.status == Status::error) score = "error: not your answer's fault";
  return fmt::format("{} {}   {}\n", mark(verdict.status), bold(verdict.id), score);
}

std::string Display::finding(const Finding& finding, const Answer& answer) const {
  const std::string message = printable(finding.message);
  const std::vector<std::string_view> lines = lines_of(message);
  std::string text = wrapped(lines.empty() ? "" : lines.front(), "  ");
  if (!case_of(finding).empty()) {
    const std::string input = "(" + printable(case_of(finding)) + ")";
    const bool fits = width_of(text) + 2 + width_of(input) <= columns_;
    if (fits) text.pop_back();
    text += (fits ? "   " : "  ") + faint(input) + "\n";
  }
  if (finding.line > 0) {
    text += fmt::format("      {}  {}\n", faint(fmt::format("{}:{}", finding.file, finding.line)),
                        source_line(finding, answer));
  }
  for (std::size_t i = 1; i < lines.size(); ++i) text += wrapped(lines[i], "  ");
  return text;
}

std::string Display::verdict(const Request& request, const Verdict& verdict, bool alone) const {
  std::vector<std::string> parts;
  parts.reserve(verdict.findings.size());
  for (const Finding& found : verdict.findings) parts.push_back(finding(found, request.answer));
  std::string remarks;
  for (const std::string& note : verdict.notes) remarks += prose("Note: " + printable(note), "  ");
  if (!verdict.unchecked.empty())
    remarks += wrapped(fmt::format("Not checked: {}", fmt::join(verdict.unchecked, ", ")), "  ");
  remarks += prose(reason_for_score(verdict), "  ");
  if (!remarks.empty()) parts.push_back(remarks);

  if (!verdict.output.empty() && (alone || verdict.status == Status::failed))
    parts.push_back(output(verdict.output, kOutputLines));
  if (!verdict.findings.empty() && verdict.status != Status::error) {
    std::string paths;
    if (const Finding& shown = verdict.findings.front();
        stage_of(shown.kind) == Stage::detector || shown.kind == Kind::leak)
      paths = "  " + faint(fmt::format("More: {} explain {}", launcher(), id_of(shown))) + "\n";
    for (const auto& [name, path] : request.answer.paths)
      paths += "  " + faint(short_path(path)) + "\n";
    if (!paths.empty()) parts.push_back(paths);
  }
  if (verdict.findings.empty()) return fmt::format("{}{}", headline(verdict), fmt::join(parts, ""));
  return fmt::format("{}\n{}\n", headline(verdict), fmt::join(parts, "\n"));
}

std::string Display::progress(const std::vector<Verdict>& verdicts) const {
  const std::size_t passed = std::count_if(verdicts.begin(), verdicts.end(), [](const Verdict& v) {
    return v.status == Status::passed;
  });
  const std::size_t full = verdicts.empty() ? 0 : kBarCells * passed / verdicts.size();
  std::string done;
  std::string rest;
  for (std::size_t cell = 0; cell < kBarCells; ++cell) (cell < full ? done += "█" : rest += "░");
  return fmt::format("{}{}  {} of {} passed\n", styled("32", done), faint(rest), passed,
                     verdicts.size());
}

}  // namespace workbook
