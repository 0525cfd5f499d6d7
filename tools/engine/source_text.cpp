#include "engine/source_text.hpp"

#include <algorithm>
#include <array>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLongestInclude = 400;

struct Lookalike {
  std::string_view bytes;
  const char* rule;
  const char* character;
};

constexpr const char* kFullWidth = "full-width-character";
constexpr auto kLookalikes = std::to_array<Lookalike>({
    {"\xEF\xBC\x9B", kFullWidth, "semicolon"},  // UTF-8
    {"\xA3\xBB", kFullWidth, "semicolon"},      // GBK
    {"\xA1\x46", kFullWidth, "semicolon"},      // Big5
    {"\x81\x47", kFullWidth, "semicolon"},      // Shift-JIS
    {"\xEF\xBC", kFullWidth, "other"},
    {"\xE3\x80\x80", kFullWidth, "space"},
    {"\xC2\xA0", "no-break-space", "space"},  // UTF-8
    {"\xA0", "no-break-space", "space"},      // Latin-1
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
    return finding_for("file-empty", {}, file);
  }
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF") ||
      source.find('\0') != std::string_view::npos) {
    return finding_for("utf-16", {}, file, 1);
  }
  std::optional<Finding> found;
  scan(source, [&](std::size_t at, int line, Within within) {
    if (within == Within::line_comment && source[at] == '\\' && is_high(source[at - 1]) &&
        swallows_code(source.substr(at))) {
      found = finding_for("backslash-byte", {}, file, line);
    }
    return found.has_value();
  });
  return found;
}

std::vector<Include> includes_in(std::string_view source) {
  source = without_bom(source);
  std::vector<Include> includes;
  scan(source, [&](std::size_t at, int line, Within within) {
    if (within != Within::code || source[at] != '#') return false;
    std::string_view rest = trim(source.substr(at + 1, kLongestInclude));
    if (!rest.starts_with("include")) return false;
    rest = trim(rest.substr(rest.find('e') + 1));
    if (rest.starts_with('"') || rest.starts_with('<'))
      includes.push_back(
          {std::string(rest.substr(1, rest.find_first_of("\">\n", 1) - 1)), line, rest[0] == '"'});
    return false;
  });
  return includes;
}

std::optional<Finding> find_lookalike(std::string_view source, const std::string& file) {
  source = without_bom(source);
  std::optional<Finding> found;
  scan(source, [&](std::size_t at, int line, Within within) {
    // After another high byte, a pattern could be the tail of some other character.
    if (within != Within::code || (at > 0 && is_high(source[at - 1]))) return false;
    for (const Lookalike& lookalike : kLookalikes) {
      if (!source.substr(at).starts_with(lookalike.bytes)) continue;
      found = finding_for(lookalike.rule, {{lookalike.character, ""}}, file, line);
      break;
    }
    return found.has_value();
  });
  return found;
}

}  // namespace workbook
