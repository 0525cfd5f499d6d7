/// \file
/// A student's grade: the verdicts, and what they are worth.
#pragma once

#include "teach/students.hpp"

namespace workbook {

struct Mark {
  const Exercise* exercise = nullptr;
  const Work* work = nullptr;
  Verdict verdict{};
  double worth = 0;
  std::optional<double> score{};  ///< None where the fault is not the student's, or nobody knows.
};

struct Grade {
  const Student* student = nullptr;
  std::vector<Mark> marks{};
  double penalty = 0;             ///< The points that lateness costs.
  std::optional<double> total{};  ///< None if any mark has no score.
  std::vector<std::string> doubts{};
  bool grader_failed = false;
};

/// A paper that has no verdict in the store yet counts as an error.
Grade grade_of(const Student& student, const Assignment& assignment, const Store& store);

/// The verdict as its student may see it: clean text, and nothing of a private seed.
Verdict for_student(Verdict verdict, const Assignment& assignment);

/// "" for no score.
std::string score_text(const std::optional<double>& score);

}  // namespace workbook
