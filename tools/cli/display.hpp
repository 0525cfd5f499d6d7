/// \file
/// Verdicts, tasks and progress as text for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/markdown.hpp"
#include "engine/engine.hpp"

namespace workbook {

class Display {
 public:
  /// Colours are used on a terminal, unless NO_COLOR is set.
  Display();
  explicit Display(bool colours, std::size_t columns = 80) : colours_(colours), columns_(columns) {}

  [[nodiscard]] std::size_t columns() const { return columns_; }
  /// Each line broken between words. An indented line is a table or a command, and stays whole.
  /// Here and in findings and tasks, suggested commands are respelled: see launcher.hpp.
  [[nodiscard]] std::string prose(std::string_view text, std::string_view indent = "") const;
  /// The message, the case and the student's line.
  [[nodiscard]] std::string finding(const Finding& finding, const Answer& answer) const;
  /// At most `most` lines of what an answer printed, under a heading; "" if there are none.
  [[nodiscard]] std::string output(std::string_view text, std::size_t most) const;

  /// One line: the mark, the id and the score.
  [[nodiscard]] std::string headline(const Verdict& verdict) const;
  /// The headline, then the finding with the student's line, the notes, and where the files are.
  /// `alone` adds what the answer printed, even if it passed.
  [[nodiscard]] std::string verdict(const Request& request, const Verdict& verdict,
                                    bool alone) const;
  /// A task or a hint. Code keeps its backquotes; emphasis shows only where there are colours.
  [[nodiscard]] std::string task(const Markdown& blocks) const;
  /// A bar, and "12 of 50 passed".
  [[nodiscard]] std::string progress(const std::vector<Verdict>& verdicts) const;
  [[nodiscard]] std::string mark(Status status) const;
  [[nodiscard]] std::string bold(std::string_view text) const { return styled("1", text); }
  [[nodiscard]] std::string faint(std::string_view text) const { return styled("2", text); }

  /// `code` is that of ANSI: "31" for red.
  [[nodiscard]] std::string styled(std::string_view code, std::string_view text) const;

 private:
  [[nodiscard]] std::string wrapped(std::string_view written, std::string_view indent) const;

  bool colours_;
  std::size_t columns_;
};

/// The id and the title, in columns that fit the longest id.
std::string row_for(const Exercise& exercise);
/// The text with control characters made harmless, so that an answer cannot steer the terminal.
std::string printable(std::string_view text);
/// Relative to the current folder if it lies below it.
std::string short_path(const fs::path& path);

}  // namespace workbook
