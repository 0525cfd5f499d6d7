// For showing that a page's code comes from a file that is compiled.
#pragma once

#include <string>
#include <vector>

#include "course/markdown.hpp"
#include "text/text.hpp"

namespace workbook {

// Without indentation and empty lines.
inline std::string squeezed(std::string_view code) {
  std::string text = "\n";
  for (const std::string_view line : lines_of(code)) {
    if (!trim(line).empty()) text += std::string(trim(line)) + "\n";
  }
  return text;
}

// The blocks of C and C++.
inline std::vector<std::string> code_blocks(const Markdown& nodes) {
  std::vector<std::string> blocks;
  for (const MarkdownNode& node : nodes) {
    if (node.type == MarkdownType::code_block && (node.attribute == "c" || node.attribute == "cpp"))
      blocks.push_back(node.text);
    for (const std::string& inner : code_blocks(node.children)) blocks.push_back(inner);
  }
  return blocks;
}

}  // namespace workbook
