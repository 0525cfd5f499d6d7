/// \file
/// An answer's C++ as a list of words and signs. That is enough to find blocks and parameters.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace workbook {

/// Each points into the source.
using CppTokens = std::vector<std::string_view>;

/// Without comments and directives. Only `::` and `->` are signs of more than one character.
CppTokens cpp_tokens(std::string_view source);
/// A name, a keyword or a number.
bool is_word(std::string_view token);
bool is_among(std::string_view token, std::initializer_list<std::string_view> list);

}  // namespace workbook
