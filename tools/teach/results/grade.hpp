/// \file
/// A student's grade: the verdicts, and what they are worth.
#pragma once

#include "teach/students/student.hpp"

namespace workbook {

struct ExerciseGrade {
  const Exercise* exercise = nullptr;
  const Work* work = nullptr;
  Verdict verdict{};
  double worth = 0;
  std::optional<Review> undecided{};  ///< Why the verdict does not count.
  /// What the verdict earns. None if it does not count, or if the grader failed.
  std::optional<double> earned{};
  std::optional<double> score{};  ///< After adjustments.
  /// It is a free project that has been run, so the verdict is only a report.
  bool is_marked_by_hand = false;
};

struct Grade {
  const Student* student = nullptr;
  std::vector<ExerciseGrade> exercises{};
  double sum = 0;                 ///< Of the scores.
  double penalty = 0;             ///< The points that lateness costs.
  std::optional<double> total{};  ///< None while anything is undecided.
  std::vector<Review> reviews{};
  bool grader_failed = false;
};

/// An answer that has no verdict in the store yet counts as an error.
Grade grade_of(const Student& student, const Class& all, const GradingInputs& inputs);

/// The points, after the student's adjustments to this exercise or, for "", to the total.
std::optional<double> adjusted(std::optional<double> points, const Student& student,
                               const std::string& exercise);

}  // namespace workbook
