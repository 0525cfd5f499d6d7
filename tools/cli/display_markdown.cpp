// Markdown as text for a terminal.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/columns.hpp"
#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

class MarkdownWriter {
 public:
  explicit MarkdownWriter(const Display& display) : display_(display) {}

  // Blocks are as far apart as they are in the source. `margin` columns are kept free on the left.
  [[nodiscard]] std::string blocks(const Markdown& nodes, std::size_t margin) const {
    std::string text;
    for (const MarkdownNode& node : nodes) {
      const std::string shown = block(node, margin);
      text += !text.empty() && !shown.empty() && node.after_empty_line ? "\n" + shown : shown;
    }
    return text;
  }

 private:
  [[nodiscard]] std::string block(const MarkdownNode& node, std::size_t margin) const {
    switch (node.type) {
      case MarkdownType::heading:
        return display_.bold(words(node.children, "")) + "\n";
      case MarkdownType::code_block:
        return indented(pasteable(node.text), "    ", "    ");
      case MarkdownType::quotation:
        return indented(blocks(node.children, margin + 2), "> ", "> ");
      case MarkdownType::list:
        return list(node, margin);
      case MarkdownType::table:
        return table(node.children);
      case MarkdownType::rule:
        return "---\n";
      default:  // prose() wraps as if the margin were there.
        std::string text;
        const std::string wrapped =
            display_.prose(trim(words({node}, "")), std::string(margin, ' '));
        for (const std::string_view line : lines_of(wrapped))
          text += fmt::format("{}\n", trim(line));
        return text;
    }
  }

  [[nodiscard]] std::string list(const MarkdownNode& node, std::size_t margin) const {
    std::string text;
    int number = node.number.value_or(0);
    for (const MarkdownNode& item : node.children) {
      const std::string mark = node.number ? fmt::format("{}. ", number++) : "- ";
      if (!text.empty() && item.after_empty_line) text += "\n";
      text += indented(blocks(item.children, margin + mark.size()), mark,
                       std::string(mark.size(), ' '));
    }
    return text;
  }

  [[nodiscard]] std::string table(const Markdown& rows) const {
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < rows.front().children.size(); ++column) {
      std::size_t start = 0;
      for (const std::string& line : lines) start = std::max(start, width_of(line) + 2);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        std::string cell = words(rows[i].children.at(column).children, i == 0 ? "1" : "");
        std::replace(cell.begin(), cell.end(), '\n', ' ');
        if (!cell.empty()) lines[i] = padded(lines[i], start) + cell;
      }
    }
    std::string text;
    for (const std::string& line : lines) text += line.empty() ? "" : line + "\n";
    return text;
  }

  // `style` is a code for Display::styled(), or "".
  [[nodiscard]] std::string words(const Markdown& nodes, const std::string& style) const {
    std::string text;
    for (const MarkdownNode& node : nodes) {
      const std::string more = style.empty() ? "" : style + ";";
      switch (node.type) {
        case MarkdownType::emphasis:
          text += words(node.children, more + "3");
          break;
        case MarkdownType::strong:
          text += words(node.children, more + "1");
          break;
        case MarkdownType::code:
          text += each_styled(pasteable("`" + node.text + "`"), style);
          break;
        case MarkdownType::tag:
          text += node.text == "<br>" ? "\n" : "";
          break;
        default:
          text += each_styled(node.text, style) + words(node.children, style);
          // The address of a page of the workbook's own would be relative to the task's folder.
          if (contains(node.attribute, "://") && node.attribute != plain_text(node.children))
            text += " (" + node.attribute + ")";
      }
    }
    return text;
  }

  // Word by word, so that a line may be broken at any space.
  [[nodiscard]] std::string each_styled(std::string_view text, const std::string& style) const {
    if (style.empty() || text.empty()) return std::string(text);
    const std::size_t space = text.find(' ');
    if (space == std::string_view::npos) return display_.styled(style, text);
    return each_styled(text.substr(0, space), style) + " " +
           each_styled(text.substr(space + 1), style);
  }

  static std::string indented(std::string_view text, std::string_view first,
                              std::string_view others) {
    std::string shown;
    for (const std::string_view line : lines_of(text))
      shown += fmt::format("{}{}\n",
                           line.empty()    ? trim(others)
                           : shown.empty() ? first
                                           : others,
                           line);
    return shown;
  }

  const Display& display_;
};

}  // namespace

std::string Display::task(const Markdown& blocks) const {
  return MarkdownWriter(*this).blocks(blocks, 0);
}

}  // namespace workbook
