#include "teach/words.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "text/text.hpp"

namespace workbook {
namespace {

// Calls `take` with each character and its bytes. A stray byte is the character -1.
template <typename Take>
void for_each_character(std::string_view text, Take take) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &character);
    const std::size_t size = length > 0 ? length : 1;
    take(length > 0 ? character : -1, text.substr(0, size));
    text.remove_prefix(size);
  }
}

std::string normalised(utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*),
                       const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> result(
      form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

}  // namespace

std::string clean_text(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](int character, std::string_view these) {
    const bool control = (character < ' ' && character != '\n' && character != '\t') ||
                         (character >= 0x7F && character < 0xA0);
    if (!control && character != 0xFFFE && character != 0xFFFF) {
      text += these;
    } else if (character != '\r') {
      for (const unsigned char byte : these) text += fmt::format("\\x{:02X}", byte);
    }
  });
  return normalised(utf8proc_NFC, text);
}

bool is_utf8(std::string_view bytes) {
  bool valid = true;
  for_each_character(bytes,
                     [&](int character, std::string_view) { valid = valid && character > 0; });
  return valid;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for_each_character(text, [&](int character, std::string_view bytes) {
    const utf8proc_category_t category = utf8proc_category(character);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
      words.back() += bytes;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  });
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string folded(std::string_view text) {
  return std::string(trim(normalised(utf8proc_NFKC_Casefold, clean_text(text))));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? parts.emplace_back() : parts.back() += c;
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts)
    text.append(&part == parts.data() ? "" : between).append(part);
  return text;
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<Time> parse_time(const std::string& text, std::chrono::minutes zone) {
  namespace time = std::chrono;
  unsigned year = 0;
  unsigned month = 0;
  unsigned day = 0;
  unsigned hour = 0;
  unsigned minute = 0;
  unsigned second = 0;
  int used = 0;
  if (std::sscanf(text.c_str(), "%4u-%2u-%2u%*1[-T ]%2u%*1[-:]%2u%*1[-:]%2u%n", &year, &month, &day,
                  &hour, &minute, &second, &used) != 6)
    return std::nullopt;
  const time::year_month_day date{time::year(static_cast<int>(year)), time::month(month),
                                  time::day(day)};
  if (year > 9999 || month > 12 || day > 31 || !date.ok() || hour > 23 || minute > 59 ||
      second > 60)
    return std::nullopt;

  std::string rest =
      text.substr(std::min(text.find_first_not_of(" .0123456789", used), text.size()));
  std::erase(rest, ':');
  if (rest == "Z" || rest == "UTC") {
    zone = {};
  } else if (rest.size() == 5 && (rest[0] == '+' || rest[0] == '-') && is_number(rest.substr(1))) {
    const int written = std::stoi(rest);
    zone = time::minutes(written / 100 * 60 + written % 100);
  } else if (!rest.empty()) {
    return std::nullopt;
  }
  return time::sys_days(date) + time::hours(hour) + time::minutes(minute) + time::seconds(second) -
         zone;
}

std::string time_text(Time time) {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::string score_text(double score) {
  std::string text = fmt::format("{:.2f}", score);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace workbook
