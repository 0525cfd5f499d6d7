/// \file
/// GitHub's Markdown as a tree, for the terminal and the book. cmark-gfm does the parsing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace workbook {

enum class MarkdownType {
  paragraph,
  heading,
  code_block,
  quotation,
  list,
  item,
  table,  ///< Its first row is the head.
  row,
  cell,
  rule,
  text,
  code,
  emphasis,
  strong,
  link,
  image,    ///< Also from an `<img>`. Its children are the description.
  summary,  ///< The title of a folded part, as in `<details><summary>Hint 1</summary>`.
  tag,      ///< `<details>`, `<br>`, `<kbd>`, `<sub>` or the end of one. Other HTML is text.
};

struct MarkdownNode;
using Markdown = std::vector<MarkdownNode>;

struct MarkdownNode {
  MarkdownType type = MarkdownType::text;
  std::string text{};  ///< Of text, code, a block of code, a summary or a tag.
  /// The target of a link or an image, the language of a block of code, or the alignment of a cell:
  /// "l", "c", "r" or "".
  std::string attribute{};
  Markdown children{};
  std::optional<int> number{};  ///< The level of a heading, or the start of a numbered list.
  bool after_empty_line = false;
  bool tight = false;  ///< A list with no empty line between its items.
};

Markdown parse_markdown(std::string_view source);

/// The words alone, without any markup.
std::string plain_text(const Markdown& nodes);
/// The first block that is a heading with these words, or the end.
Markdown::const_iterator find_heading(const Markdown& blocks, std::string_view words);
/// Markdown that shows this text, in which the * of a pointer is no emphasis.
std::string escape_markdown(std::string_view text);

}  // namespace workbook
