#include "teach/text/times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "teach/text/months.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t kLongestTime = 200;

struct TimeOfDay {
  unsigned hour = 0;
  unsigned minute = 0;
  unsigned second = 0;
};

std::optional<chrono::year_month_day> date_of(unsigned year, unsigned month, unsigned day) {
  const chrono::year_month_day date{chrono::year(static_cast<int>(year)), chrono::month(month),
                                    chrono::day(day)};
  return year <= 9999 && month <= 12 && day <= 31 && date.ok() ? std::optional(date) : std::nullopt;
}

// "z", "utc", "+05:30" or "gmt-0800"; `usual` for none.
std::optional<Zone> zone_in(std::string text, Zone usual) {
  std::erase_if(text, [](char c) { return c == ':' || c == ' '; });
  if (text.empty()) return usual;
  if (text.starts_with("utc") || text.starts_with("gmt")) text.erase(0, 3);
  if (text.empty() || text == "z") return Zone{};
  if (text.size() != 5 || (text[0] != '+' && text[0] != '-') || !is_number(text.substr(1)))
    return std::nullopt;
  const int written = std::stoi(text);
  return Zone(written / 100 * 60 + written % 100);
}

std::optional<Time> time_of(const std::optional<chrono::year_month_day>& date, TimeOfDay clock,
                            std::optional<Zone> zone) {
  if (!date || !zone || clock.hour > 23 || clock.minute > 59 || clock.second > 60)
    return std::nullopt;
  return chrono::sys_days(*date) + chrono::hours(clock.hour) + chrono::minutes(clock.minute) +
         chrono::seconds(clock.second) - *zone;
}

std::optional<chrono::year_month_day> date_in(const std::string& text) {
  std::string digits = text;
  std::replace_if(
      digits.begin(), digits.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
  std::vector<unsigned> numbers;
  for (const std::string& word : words_of(digits)) {
    if (word.size() > 4) return std::nullopt;
    numbers.push_back(std::stoul(word));
  }
  const bool year_first = !numbers.empty() && numbers.front() >= 1000;
  if (numbers.size() < 2 || numbers.size() > 3 || (!year_first && numbers.back() < 1000))
    return std::nullopt;
  const unsigned year = year_first ? numbers.front() : numbers.back();
  numbers.erase(year_first ? numbers.begin() : numbers.end() - 1);
  const unsigned first = numbers.front();
  const unsigned second = numbers.back();
  if (numbers.size() == 1) {
    const auto month = month_in(text, chrono::year(static_cast<int>(year)), chrono::day(first));
    return month ? date_of(year, static_cast<unsigned>(*month), first) : std::nullopt;
  }
  if (year_first || second > 12) return date_of(year, first, second);
  const bool day_first = first > 12 || first == second || contains(text, ".");
  return day_first ? date_of(year, second, first) : std::nullopt;
}

// Removes the first of these words that the text has.
bool take_word(std::string& text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    const std::size_t at = text.find(word);
    if (at == std::string::npos) continue;
    text.erase(at, word.size());
    return true;
  }
  return false;
}

std::string offset_text(Zone zone) {
  const auto minutes = chrono::abs(zone).count();
  return fmt::format("{}{:02}:{:02}", zone < Zone{} ? '-' : '+', minutes / 60, minutes % 60);
}

std::string clock_text(Time time) {
  const chrono::hh_mm_ss clock(time - chrono::floor<chrono::days>(time));
  return fmt::format("{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(),
                     clock.seconds().count());
}

}  // namespace

std::optional<Time> parse_time(const std::string& text, Zone zone) {
  unsigned year = 0;
  unsigned month = 0;
  unsigned day = 0;
  TimeOfDay clock;
  int used = 0;
  if (std::sscanf(text.c_str(), "%4u-%2u-%2u%*1[-T ]%2u%*1[-:]%2u%*1[-:]%2u%n", &year, &month, &day,
                  &clock.hour, &clock.minute, &clock.second, &used) != 6 ||
      year < 1000)
    return std::nullopt;
  const std::size_t rest = std::min(text.find_first_not_of(" .0123456789", used), text.size());
  return time_of(date_of(year, month, day), clock, zone_in(lower_case(text.substr(rest)), zone));
}

std::optional<Time> parse_written_time(const std::string& text, Zone zone) {
  if (const std::optional<Time> time = parse_time(text, zone)) return time;
  const std::string all = folded(text);
  const std::size_t colon = all.find(':');
  if (colon == std::string::npos || colon == 0 || all.size() > kLongestTime) return std::nullopt;
  const std::size_t start = all.find_last_not_of(kDigits, colon - 1) + 1;
  const std::size_t end = std::min(all.find_first_not_of("0123456789:.", colon), all.size());
  TimeOfDay clock;
  if (std::sscanf(all.substr(start, end - start).c_str(), "%2u:%2u:%2u", &clock.hour, &clock.minute,
                  &clock.second) < 2)
    return std::nullopt;
  std::string before = all.substr(0, start);
  std::string after = all.substr(end);
  // Chinese, Japanese and Korean put the half of the day before the time.
  if (take_word(after, {"pm", "p.m.", "p. m."}) ||
      take_word(before, {"下午", "晚上", "午後", "오후"})) {
    clock.hour += clock.hour < 12 ? 12 : 0;
  } else if (take_word(after, {"am", "a.m.", "a. m."}) ||
             take_word(before, {"上午", "凌晨", "午前", "오전"})) {
    clock.hour -= clock.hour == 12 ? 12 : 0;
  }
  take_word(after, {"uhr"});
  return time_of(date_in(before), clock, zone_in(after, zone));
}

std::string time_text(Time time, Zone zone) {
  const chrono::year_month_day date(chrono::floor<chrono::days>(time + zone));
  return fmt::format("{:04}-{:02}-{:02}T{}{}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock_text(time + zone), zone == Zone{} ? "Z" : offset_text(zone));
}

std::string time_in_words(Time time, Zone zone) {
  const chrono::year_month_day date(chrono::floor<chrono::days>(time + zone));
  return fmt::format("{} {} {}, {} (UTC{})", static_cast<unsigned>(date.day()),
                     english_name_of(date.month()), static_cast<int>(date.year()),
                     clock_text(time + zone), zone == Zone{} ? "" : offset_text(zone));
}

}  // namespace workbook
