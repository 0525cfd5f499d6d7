#include "teach/similarity/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

#include "engine/cpp_tokens.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kComparedBytes = 128 << 10;  // docs/instructor/grading.md states it.

// A keyword that is missing here counts as a name, which only makes more passages alike.
bool is_own_name(std::string_view token) {
  return is_word(token) && std::isdigit(static_cast<unsigned char>(token[0])) == 0 &&
         !is_among(token, {"auto",     "bool",   "break",  "case",   "catch",   "char",   "class",
                           "continue", "do",     "double", "else",   "false",   "float",  "for",
                           "if",       "int",    "long",   "new",    "nullptr", "return", "short",
                           "sizeof",   "static", "struct", "switch", "throw",   "true",   "try",
                           "unsigned", "void",   "while"});
}

}  // namespace

Tokens tokens_of(const std::string& text) {
  std::string code(without_bom(text).substr(0, kComparedBytes));
  for (std::size_t at = 0; (at = code.find("#define", at)) != std::string::npos;) code[at] = ' ';
  Tokens tokens;
  int line = 1;
  const char* counted = code.data();
  for (const std::string_view token : cpp_tokens(code)) {
    line += static_cast<int>(std::count(counted, &token.front(), '\n'));
    counted = &token.front();
    // These can be added or removed with no understanding of the code.
    if (is_among(token, {"const", "{", "}"})) continue;
    const bool is_string = token.ends_with('"');
    const std::size_t hash = std::hash<std::string_view>{}(is_string ? "\"" : token);
    tokens.push_back({static_cast<std::uint32_t>(hash), line, !is_string && is_own_name(token)});
  }
  return tokens;
}

}  // namespace workbook
