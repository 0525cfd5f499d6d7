#include "engine/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "text/text.hpp"

namespace workbook {
namespace {

struct Lookalike {
  std::string_view bytes;
  const char* name;
  const char* fix;
};

constexpr const char* kSemicolon = "a full-width semicolon (；)";
constexpr const char* kRetype = "Switch your keyboard to plain English input, and type it again.";
constexpr const char* kSpace = "a no-break space";
constexpr const char* kRespace =
    "It comes with code copied from a web page or a PDF. Delete the spaces in this line, and type "
    "them again.";

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {"\xEF\xBC\x9B", kSemicolon, kRetype},  // UTF-8
    {"\xA3\xBB", kSemicolon, kRetype},      // GBK
    {"\xA1\x46", kSemicolon, kRetype},      // Big5
    {"\x81\x47", kSemicolon, kRetype},      // Shift-JIS
    {"\xEF\xBC", "a full-width character", kRetype},
    {"\xE3\x80\x80", "a full-width space", kRetype},
    {"\xC2\xA0", kSpace, kRespace},  // UTF-8
    {"\xA0", kSpace, kRespace},      // Latin-1
});

bool is_high(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80;
}

enum class Within { code, line_comment, block_comment, quotes };

// Calls visit(offset, line, within) for each byte until it returns true.
template <typename Visit>
void scan(std::string_view source, const Visit& visit) {
  Within within = Within::code;
  char quote = 0;
  int line = 1;
  for (std::size_t at = 0; at < source.size() && !visit(at, line, within); ++at) {
    const std::string_view rest = source.substr(at);
    if (rest[0] == '\n') {
      ++line;
      if (within != Within::block_comment) within = Within::code;
    } else if (within == Within::code && (rest.starts_with("//") || rest.starts_with("/*"))) {
      within = source[++at] == '/' ? Within::line_comment : Within::block_comment;
    } else if (within == Within::code && (rest[0] == '"' || rest[0] == '\'')) {
      within = Within::quotes;
      quote = rest[0];
    } else if (within == Within::block_comment && rest.starts_with("*/")) {
      within = Within::code;
      ++at;
    } else if (within == Within::quotes && rest[0] == '\\' && !rest.starts_with("\\\n")) {
      ++at;
    } else if (within == Within::quotes && rest[0] == quote) {
      within = Within::code;
    }
  }
}

// `rest` starts at a backslash. Compilers join the lines even if blanks follow it.
bool swallows_code(std::string_view rest) {
  const std::size_t end = rest.find_first_not_of(" \t\r", 1);
  if (end == std::string_view::npos || rest[end] != '\n') return false;
  const std::string_view next = trim(rest.substr(end + 1, rest.find('\n', end + 1) - end - 1));
  return !next.empty() && !next.starts_with("//");
}

}  // namespace

std::optional<Finding> find_unreadable(std::string_view source, const std::string& file) {
  if (trim(without_bom(source)).empty()) {
    return Finding{Kind::bad_file, "the file is empty\nDid your editor save it?", file};
  }
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF") ||
      source.find('\0') != std::string_view::npos) {
    return Finding{
        Kind::encoding,
        "the file is saved as UTF-16, or is not text: it has zero bytes or UTF-16's mark\n"
        "Compilers cannot read that. Save it as UTF-8, not as \"Unicode\".",
        file, 1};
  }
  std::optional<Finding> found;
  scan(source, [&](std::size_t at, int line, Within within) {
    if (within == Within::line_comment && source[at] == '\\' && is_high(source[at - 1]) &&
        swallows_code(source.substr(at))) {
      found = {
          Kind::encoding,
          "this comment ends in a backslash byte, so the compiler takes the next line for part "
          "of it\nIn Big5 and Shift-JIS, some characters end in that byte. Save the file as "
          "UTF-8, or end the comment with a full stop.",
          file, line};
    }
    return found.has_value();
  });
  return found;
}

std::optional<Finding> find_lookalike(std::string_view source, const std::string& file) {
  source = without_bom(source);
  std::optional<Finding> found;
  scan(source, [&](std::size_t at, int line, Within within) {
    // After another high byte, a pattern could be the tail of some other character.
    if (within != Within::code || (at > 0 && is_high(source[at - 1]))) return false;
    for (const Lookalike& lookalike : kLookalikes) {
      if (!source.substr(at).starts_with(lookalike.bytes)) continue;
      found = {Kind::encoding,
               fmt::format("this line has {}, which only looks like the plain one\n{}",
                           lookalike.name, lookalike.fix),
               file, line};
      break;
    }
    return found.has_value();
  });
  return found;
}

}  // namespace workbook
