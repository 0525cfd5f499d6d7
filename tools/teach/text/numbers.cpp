#include "teach/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLongestNumber = 20;

// "1,000,000" and "17", but not "1,00" or "0,500".
bool is_whole_number(const std::string& text, char separator) {
  const std::vector<std::string> groups = split(text, separator);
  if (groups.size() > 1 && (groups.front().size() > 3 || text.starts_with('0'))) return false;
  return is_number(groups.front()) &&
         std::all_of(groups.begin() + 1, groups.end(), [](const std::string& group) {
           return group.size() == 3 && is_number(group);
         });
}

}  // namespace

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::optional<WrittenNumber> parse_number(std::string_view text) {
  std::string digits = folded(text);  // It makes a no-break space a plain one.
  std::erase_if(digits, [](char c) { return c == ' ' || c == '\''; });
  if (digits.size() > kLongestNumber) return std::nullopt;
  if (is_number(digits)) return WrittenNumber{std::stod(digits)};
  const std::size_t last = digits.find_last_of(".,");
  if (last == std::string::npos) return std::nullopt;
  const char mark = digits[last];
  const char other = mark == ',' ? '.' : ',';
  const bool may_group = is_whole_number(digits, mark);
  if (may_group && digits.find(mark) != last) {
    std::erase(digits, mark);
    return WrittenNumber{std::stod(digits), other};
  }
  std::string whole = digits.substr(0, last);
  const std::string fraction = digits.substr(last + 1);
  if (!is_whole_number(whole, other) || !is_number(fraction)) return std::nullopt;
  std::erase(whole, other);
  return WrittenNumber{std::stod(whole + "." + fraction), mark, may_group};
}

double to_hundredths(double points) {
  return std::round(points * 100) / 100;
}

std::string score_text(double score) {
  std::string text = fmt::format("{:.2f}", score);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string score_text(const std::optional<double>& score) {
  return score ? score_text(*score) : "";
}

}  // namespace workbook
