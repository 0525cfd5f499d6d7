/// \file
/// C++ or OpenCL C as it is compared: without layout, comments, and directives other than `#define`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace workbook {

struct Token {
  std::uint32_t text = 0;  ///< A hash. All strings have the same.
  int line = 0;
  bool is_name = false;  ///< A copy may have another word in its place.
};

using Tokens = std::vector<Token>;

/// Only the first 128 KiB are read.
Tokens tokens_of(const std::string& text);

}  // namespace workbook
