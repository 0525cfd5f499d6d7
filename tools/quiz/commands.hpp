/// \file
/// `workbook quiz`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace workbook {

inline constexpr int kMostQuestions = 200;

struct QuizCall {
  std::vector<std::string> what{};  ///< Chapters, exercises or topics; none means all.
  std::optional<std::string> seed{};
  int count = 10;
  bool paper = false;
  bool key = false;
};

/// Returns the exit code, which does not depend on the score.
int run_quiz(const Course& course, const QuizCall& call);

}  // namespace workbook
