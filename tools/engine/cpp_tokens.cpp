#include "engine/cpp_tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace workbook {
namespace {

bool is_word_byte(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

// Up to and with the first `end` that no backslash comes before.
std::size_t length_with_escapes(std::string_view text, char end) {
  std::size_t at = 1;
  for (; at < text.size() && text[at] != end && text[at] != '\n'; ++at) {
    if (text[at] == '\\') at += text.substr(at).starts_with("\\\r\n") ? 2 : 1;
  }
  return std::min(at + 1, text.size());
}

std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("/*")) return length_through(rest, "*/", 2);
  if (rest.starts_with("//") || rest[0] == '#') return length_with_escapes(rest, '\n');
  if (rest[0] == '"' || rest[0] == '\'') return length_with_escapes(rest, rest[0]);
  if (rest.starts_with("::") || rest.starts_with("->")) return 2;
  const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
  std::size_t at = 0;
  while (at < rest.size() && (is_word_byte(rest[at]) || (is_number && rest[at] == '\''))) ++at;
  if (at == 0 || !rest.substr(at - 1).starts_with("R\"")) return std::max<std::size_t>(at, 1);
  const std::string_view delimiter = rest.substr(at + 1, rest.find('(', at) - at - 1);
  return length_through(rest, fmt::format("){}\"", delimiter), at);
}

}  // namespace

bool is_word(std::string_view token) {
  return is_word_byte(token[0]);
}

bool is_among(std::string_view token, std::initializer_list<std::string_view> list) {
  return std::find(list.begin(), list.end(), token) != list.end();
}

CppTokens cpp_tokens(std::string_view source) {
  CppTokens tokens;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    source.remove_prefix(token.size());
    const bool is_code = std::isspace(static_cast<unsigned char>(token[0])) == 0 &&
                         token[0] != '#' && !token.starts_with("//") && !token.starts_with("/*");
    if (is_code) tokens.push_back(token);
  }
  return tokens;
}

}  // namespace workbook
