/// \file
/// A question with its answer, and the forms from which questions are made.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "quiz/dice.hpp"

namespace workbook::quiz {

struct Choice {
  std::string text{};
  std::vector<std::string>
      words{};  ///< A reply with one of these, in lower case, means this choice.
};

struct Expected {
  enum class Type {
    whole,    ///< One whole number, or several in order.
    decimal,  ///< One number, which may be rounded.
    choice,   ///< The one number is an index into `choices`.
    letters,  ///< A set of capital letters, which may be empty.
  };

  Type type = Type::whole;
  std::vector<double> numbers{};
  std::string unit{};
  std::vector<Choice> choices{};
  std::string letters{};  ///< In alphabetical order.
};

Expected whole_numbers(const std::vector<int>& values);
Expected decimal_number(double value, std::string unit = "");
Expected letter_set(std::string letters);

struct Question {
  std::string text{};  ///< Markdown, without the choices.
  Expected expected{};
  std::string explanation{};  ///< Markdown.
  std::string subject{};      ///< Two questions about one subject would give each other away.
  std::string topic{};        ///< The title of its topic. draw_questions() sets it.
};

/// One kind of question, whose numbers come from the dice.
struct Form {
  std::string id{};  ///< Its topic, a dot and its own name: "banks.stride".
  std::function<Question(Dice&)> make{};
};

struct Topic {
  std::string id{};
  std::string title{};
  std::vector<Form> forms{};
};

Topic ids_topic();
Topic idle_topic();
Topic divergence_topic();
Topic sectors_topic();
Topic banks_topic();
Topic events_topic();
Topic work_topic();
Topic roofline_topic();
Topic amdahl_topic();
Topic occupancy_topic();
/// All of the above. "Find the bug" is not among them, since its kernels are the chapters' data.
const std::vector<Topic>& computed_topics();

inline constexpr int kLanes = 32;

inline int divided_up(int dividend, int divisor) {
  return (dividend + divisor - 1) / divisor;
}

/// With three significant digits, or as a whole number if it has more. Never with an exponent.
std::string rounded_text(double value);
/// "3, 5 and 8".
std::string listed(const std::vector<std::string>& items);
std::string listed(const std::vector<int>& numbers);

}  // namespace workbook::quiz
