// For showing that a page's code comes from a file that is compiled.
#pragma once

#include <string>
#include <vector>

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
inline std::vector<std::string> code_blocks(const std::string& markdown) {
  std::vector<std::string> blocks;
  bool inside = false;
  for (const std::string_view line : lines_of(markdown)) {
    if (trim(line).starts_with("```")) {
      inside = trim(line) == "```c" || trim(line) == "```cpp";
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back() += std::string(line) + "\n";
    }
  }
  return blocks;
}

}  // namespace workbook
