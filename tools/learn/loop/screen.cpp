#include "learn/loop/screen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/columns.hpp"
#include "cli/display.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// The terminal may have gone, so a failure is not an error.
void send_to_terminal(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

std::vector<std::string> screen_rows(const std::vector<std::string_view>& lines,
                                     std::size_t columns) {
  std::vector<std::string> rows;
  for (const std::string_view line : lines) {
    for (std::string& row : rows_of(line, columns)) rows.push_back(std::move(row));
  }
  return rows;
}

std::string rule(std::ptrdiff_t hidden, std::string_view arrow, std::size_t columns) {
  std::string text =
      hidden > 0 ? fmt::format("── press {} for {} ", arrow, count_of(hidden, "more line")) : "";
  for (std::size_t width = width_of(text); width < columns; ++width) text += "─";
  return Display().faint(rows_of(text, columns).front());
}

}  // namespace

// The second screen, no cursor, and no wrapping.
Screen::Screen() {
  send_to_terminal("\x1b[?1049h\x1b[?25l\x1b[?7l");
}

Screen::~Screen() {
  send_to_terminal("\x1b[?7h\x1b[?25h\x1b[?1049l");
}

void Screen::scroll(std::ptrdiff_t rows) {
  top_ = drawn_top_ + rows;
}

void Screen::draw(const Page& page) {
  const os::TerminalSize size = os::terminal_size();
  const std::size_t columns = std::max(size.columns, 2);
  std::vector<std::string> rows = screen_rows(lines_of(page.head), columns);
  const std::vector<std::string> foot = screen_rows(lines_of(page.foot), columns);
  std::vector<std::string_view> lines = lines_of(page.body);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  std::vector<std::string> body = screen_rows(lines, columns);
  lines.resize(std::min(lines.size(), page.focus));

  height_ = std::max<std::ptrdiff_t>(size.rows - std::ssize(rows) - std::ssize(foot) - 2, 1);
  const std::ptrdiff_t last_top = std::max<std::ptrdiff_t>(std::ssize(body) - height_, 0);
  drawn_top_ = std::clamp<std::ptrdiff_t>(top_.value_or(std::ssize(screen_rows(lines, columns))), 0,
                                          last_top);
  body.resize(last_top + height_);
  rows.push_back(rule(drawn_top_, "↑", columns));
  rows.insert(rows.end(), body.begin() + drawn_top_, body.begin() + drawn_top_ + height_);
  rows.push_back(rule(last_top - drawn_top_, "↓", columns));
  rows.insert(rows.end(), foot.begin(), foot.end());

  std::string frame;
  for (int y = 0; y < std::min<std::ptrdiff_t>(size.rows, std::ssize(rows)); ++y)
    frame += fmt::format("\x1b[{};1H\x1b[K{}", y + 1, rows[y]);
  send_to_terminal(frame);
}

}  // namespace workbook
