/// \file
/// What the text of an answer shows before it is compiled: the files that it includes, and ways of
/// saving it that a compiler cannot take or misreads. No encoding is ever guessed or converted.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

/// An empty file, UTF-16, or a comment whose last character ends in a backslash byte and so
/// swallows the code on the next line.
std::optional<Finding> find_unreadable(std::string_view source, const std::string& file);

/// A full-width semicolon, a no-break space or the like, outside comments and strings. Ask only
/// after a failed build: some compilers take them.
std::optional<Finding> find_lookalike(std::string_view source, const std::string& file);

struct Include {
  std::string name{};
  int line = 0;
  bool in_quotes = false;
};

/// The `#include` lines outside comments and strings.
std::vector<Include> includes_in(std::string_view source);

}  // namespace workbook
