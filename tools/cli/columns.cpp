#include "cli/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace workbook {
namespace {

constexpr std::string_view kPlainStyle = "\x1b[0m";

struct Glyph {
  std::string_view bytes;
  std::size_t width;
};

Glyph take_glyph(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  std::size_t size = 1;
  std::size_t width = 1;
  if (lead == 0x1B) {
    size = std::min(text.find('m'), text.size() - 1) + 1;
    width = 0;
  } else if (lead >= 0xC0) {
    while (size < std::min<std::size_t>(text.size(), 4) && (text[size] & 0xC0) == 0x80) ++size;
    // fmt knows which characters are wide, and pads only the others to two columns.
    width = fmt::format("{:2}", text.substr(0, size)).size() == size ? 2 : 1;
  }
  const Glyph glyph{text.substr(0, size), width};
  text.remove_prefix(size);
  return lead == '\t' ? Glyph{"  ", 2} : glyph;
}

// As much as fits, up to a space if there is one in the second half.
std::string_view take_row(std::string_view& line, std::size_t columns) {
  std::size_t end = 0;
  std::size_t after_space = 0;
  std::size_t width = 0;
  for (std::string_view rest = line; !rest.empty(); end = line.size() - rest.size()) {
    const Glyph glyph = take_glyph(rest);
    width += glyph.width;
    if (width > columns) break;
    if (glyph.bytes == " " && width > columns / 2) after_space = line.size() - rest.size();
  }
  const std::string_view row =
      line.substr(0, end < line.size() && after_space > 0 ? after_space : end);
  line.remove_prefix(row.size());
  return row;
}

}  // namespace

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take_glyph(text).width;
  return width;
}

std::vector<std::string> rows_of(std::string_view line, std::size_t columns) {
  std::vector<std::string> rows;
  std::string_view style;
  do {
    std::string_view row = take_row(line, columns);
    std::string& text = rows.emplace_back(style);
    while (!row.empty()) {
      const Glyph glyph = take_glyph(row);
      if (glyph.width == 0) style = glyph.bytes == kPlainStyle ? "" : glyph.bytes;
      text += glyph.bytes;
    }
    if (!style.empty()) text += kPlainStyle;
  } while (!line.empty());
  return rows;
}

std::string padded(std::string_view text, std::size_t columns) {
  return std::string(text) + std::string(columns - std::min(columns, width_of(text)), ' ');
}

}  // namespace workbook
