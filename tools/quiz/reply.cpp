#include "quiz/reply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "text/text.hpp"

namespace workbook::quiz {
namespace {

constexpr std::size_t kLongestReply = 200;

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_letter(char c) {
  return c >= 'a' && c <= 'z';
}

// In lower case, with the full-width characters of a Chinese or Japanese keyboard as ASCII.
std::string plain_reply(std::string_view typed) {
  static constexpr std::array<std::pair<std::string_view, char>, 6> kOthers = {
      {{"\xE3\x80\x80", ' '},
       {"\xE3\x80\x81", ','},
       {"\xE3\x80\x82", '.'},
       {"\xE2\x88\x92", '-'},
       {"\xC2\xA0", ' '},
       {"\xC2\xB5", 'u'}}};
  std::string plain;
  for (typed = without_bom(typed); !typed.empty();) {
    std::size_t length = 1;
    char c = typed.front();
    for (const auto& [other, ascii] : kOthers) {
      if (!typed.starts_with(other)) continue;
      length = other.size();
      c = ascii;
    }
    if (typed.size() >= 3 && (typed.starts_with("\xEF\xBC") || typed.starts_with("\xEF\xBD"))) {
      length = 3;
      c = static_cast<char>(' ' + ((typed[1] & 1) << 6) + (typed[2] & 0x3F));
    }
    plain += c;
    typed.remove_prefix(length);
  }
  return lower_case(trim(plain));
}

std::vector<std::string> words_of(std::string_view reply) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < reply.size(); ++i) {
    if (!is_letter(reply[i])) continue;
    if (i == 0 || !is_letter(reply[i - 1])) words.emplace_back();
    words.back() += reply[i];
  }
  return words;
}

// "1,024" is one number in England, two numbers anywhere, and about one in Germany.
struct Notation {
  std::string_view thousands;
  char point;
};

constexpr std::array<Notation, 3> kNotations = {{{", '_", '.'}, {". '_", ','}, {"", '.'}}};

std::size_t digits_at(std::string_view text, std::size_t at) {
  std::size_t count = 0;
  while (at + count < text.size() && is_digit(text[at + count])) ++count;
  return count;
}

// Moves `at` to the end of the number that starts there.
double read_number(std::string_view reply, std::size_t& at, Notation notation) {
  std::string number =
      at > 0 && reply[at - 1] == '-' && (at == 1 || reply[at - 2] == ' ') ? "-" : "";
  const auto take = [&](std::size_t from) {
    at = from + digits_at(reply, from);
    number += reply.substr(from, at - from);
  };
  const bool may_have_groups = digits_at(reply, at) <= 3 && is_digit(reply[at]) && reply[at] != '0';
  take(at);
  while (may_have_groups && digits_at(reply, at + 1) == 3 &&
         contains(notation.thousands, reply.substr(at, 1)))
    take(at + 1);
  if (digits_at(reply, at + 1) > 0 && reply[at] == notation.point) {
    number += '.';
    take(at + 1);
  }
  return std::strtod(number.c_str(), nullptr);
}

std::vector<double> numbers_of(std::string_view reply, Notation notation) {
  std::vector<double> numbers;
  for (std::size_t at = 0; at < reply.size();) {
    const bool starts_with_point = reply[at] == notation.point && digits_at(reply, at + 1) > 0 &&
                                   (at == 0 || reply[at - 1] == ' ');
    if (is_digit(reply[at]) || starts_with_point) {
      numbers.push_back(read_number(reply, at, notation));
    } else {
      ++at;
    }
  }
  if (!numbers.empty()) return numbers;
  static const std::map<std::string, int> named = {
      {"none", 0}, {"zero", 0}, {"one", 1},   {"two", 2},   {"three", 3}, {"four", 4},
      {"five", 5}, {"six", 6},  {"seven", 7}, {"eight", 8}, {"nine", 9},  {"ten", 10}};
  // Only the first word, or "thirty two" would be 2.
  const std::vector<std::string> words = words_of(reply);
  if (!words.empty() && named.contains(words.front()) && !contains(reply, "hundred"))
    numbers.push_back(named.at(words.front()));
  return numbers;
}

// What turns the typed number into one of the question's unit.
double unit_factor(const std::string& unit, std::string_view reply, double number) {
  if (unit == "%")
    return !contains(reply, "%") && !contains(reply, "cent") && number <= 1 ? 100 : 1;
  static const std::map<std::pair<std::string, std::string>, double> factors = {
      {{"ms", "s"}, 1e3},           {{"ms", "seconds"}, 1e3},     {{"ms", "us"}, 1e-3},
      {{"GFLOP/s", "tflop"}, 1e3},  {{"GFLOP/s", "tflops"}, 1e3}, {{"GFLOP/s", "mflop"}, 1e-3},
      {{"GFLOP/s", "mflops"}, 1e-3}};
  for (const std::string& word : words_of(reply)) {
    if (factors.contains({unit, word})) return factors.at({unit, word});
  }
  return 1;
}

bool is_close(double typed, double right) {
  const double step = std::pow(10, std::floor(std::log10(right)) - 1);
  const double steps = typed / step;
  return std::abs(typed - right) <= 0.01 * right ||
         (std::abs(steps - std::round(steps)) < 1e-6 && std::abs(typed - right) <= 0.500001 * step);
}

bool is_the_number(const Expected& expected, std::string_view reply, double number) {
  const double right = expected.numbers.front();
  const double converted = number * unit_factor(expected.unit, reply, number);
  if (expected.type == Expected::Type::whole) return std::abs(converted - right) < 1e-6;
  // "0.8" may mean 80%, or 0.8%.
  return is_close(converted, right) || (expected.unit == "%" && is_close(number, right));
}

Mark mark_numbers(const Expected& expected, std::string_view reply) {
  const bool single = expected.numbers.size() == 1;
  if (single) reply = trim(reply.substr(reply.rfind('=') + 1));  // After a calculation.
  Mark mark = Mark::unreadable;
  for (const Notation notation : kNotations) {
    std::vector<double> numbers = numbers_of(reply, notation);
    if (numbers.size() == 2 && contains(reply, "/") && expected.type == Expected::Type::decimal)
      numbers = {numbers[0] / numbers[1]};
    if (numbers.size() != expected.numbers.size()) continue;
    if (single ? is_the_number(expected, reply, numbers[0]) : numbers == expected.numbers)
      return Mark::right;
    mark = Mark::wrong;
  }
  return mark;
}

Mark mark_choice(const Expected& expected, std::string_view reply) {
  const std::vector<std::string> words = words_of(reply);
  std::set<std::size_t> meant;
  for (std::size_t i = 0; i < expected.choices.size(); ++i) {
    const std::string letter(1, static_cast<char>('a' + i));
    // In "a race", the first word is no letter of a choice.
    if (words == std::vector{letter} || reply.starts_with(letter + ")") ||
        reply.starts_with("(" + letter + ")"))
      return static_cast<double>(i) == expected.numbers.front() ? Mark::right : Mark::wrong;
    for (const std::string& word : expected.choices[i].words) {
      if (contains(reply, word)) meant.insert(i);
    }
    if (words.size() == 1 && lower_case(expected.choices[i].text).starts_with(words[0] + ":"))
      meant.insert(i);
  }
  if (meant.size() != 1 || std::count(words.begin(), words.end(), "not") > 0)
    return Mark::unreadable;
  return static_cast<double>(*meant.begin()) == expected.numbers.front() ? Mark::right
                                                                         : Mark::wrong;
}

Mark mark_letters(const Expected& expected, std::string_view reply) {
  std::set<char> letters;
  bool says_none = reply == "-" || reply == "0";
  for (const std::string& word : words_of(reply)) {
    if (word == "and" || word == "only") continue;
    if (word == "none" || word == "nothing") {
      says_none = true;
    } else if (word.find_first_not_of("abcdef") == std::string::npos) {
      for (const char c : word) letters.insert(static_cast<char>(c - 'a' + 'A'));
    } else {
      return Mark::unreadable;
    }
  }
  if (letters.empty() != says_none) return Mark::unreadable;
  return std::string(letters.begin(), letters.end()) == expected.letters ? Mark::right
                                                                         : Mark::wrong;
}

}  // namespace

Mark mark_reply(const Expected& expected, std::string_view typed) {
  if (typed.size() > kLongestReply) return Mark::unreadable;
  const std::string reply = plain_reply(typed);
  if (expected.type == Expected::Type::choice) return mark_choice(expected, reply);
  if (expected.type == Expected::Type::letters) return mark_letters(expected, reply);
  return mark_numbers(expected, reply);
}

std::string answer_text(const Expected& expected) {
  if (expected.type == Expected::Type::choice) {
    const auto index = static_cast<std::size_t>(expected.numbers.front());
    return fmt::format("{}) {}", static_cast<char>('a' + index), expected.choices.at(index).text);
  }
  std::vector<std::string> parts;
  parts.reserve(expected.letters.size() + expected.numbers.size());
  for (const char letter : expected.letters) parts.emplace_back(1, letter);
  for (const double number : expected.numbers) parts.push_back(rounded_text(number));
  if (parts.empty()) return "none";
  return listed(parts) + (expected.unit.empty() || expected.unit == "%" ? "" : " ") + expected.unit;
}

std::string reply_format(const Expected& expected) {
  if (expected.type == Expected::Type::choice) return "the letter of one choice";
  if (expected.type == Expected::Type::letters) return "the commands' letters, or \"none\"";
  return expected.numbers.size() == 1 ? "one number" : "two numbers, with a comma between them";
}

}  // namespace workbook::quiz
