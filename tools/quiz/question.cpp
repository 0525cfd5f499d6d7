#include "quiz/question.hpp"

#include <fmt/format.h>

#include <utility>

namespace workbook::quiz {

Expected whole_numbers(const std::vector<int>& values) {
  return {.numbers = std::vector<double>(values.begin(), values.end())};
}

Expected decimal_number(double value, std::string unit) {
  return {.type = Expected::Type::decimal, .numbers = {value}, .unit = std::move(unit)};
}

Expected letter_set(std::string letters) {
  return {.type = Expected::Type::letters, .letters = std::move(letters)};
}

const std::vector<Topic>& computed_topics() {
  static const std::vector<Topic> topics = {
      ids_topic(),    idle_topic(), divergence_topic(), sectors_topic(), banks_topic(),
      events_topic(), work_topic(), roofline_topic(),   amdahl_topic(),  occupancy_topic()};
  return topics;
}

std::string rounded_text(double value) {
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string listed(const std::vector<int>& numbers) {
  std::vector<std::string> items;
  items.reserve(numbers.size());
  for (const int number : numbers) items.push_back(std::to_string(number));
  return listed(items);
}

}  // namespace workbook::quiz
