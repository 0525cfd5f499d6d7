/// \file
/// Reading a reply as people type it: with units, separators, brackets and words around it.
#pragma once

#include <string>
#include <string_view>

#include "quiz/question.hpp"

namespace workbook::quiz {

enum class Mark { right, wrong, unreadable };

/// A decimal is right within 1%, or if it is the answer rounded to two significant digits.
Mark mark_reply(const Expected& expected, std::string_view typed);

/// The right answer, which mark_reply() accepts.
std::string answer_text(const Expected& expected);
/// What a reply must look like: "one number".
std::string reply_format(const Expected& expected);

}  // namespace workbook::quiz
