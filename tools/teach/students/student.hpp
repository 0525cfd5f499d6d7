/// \file
/// The class: each submission once, with who made it, how late it was, and what is to be judged.
#pragma once

#include <functional>
#include <set>

#include "teach/assignment/review.hpp"
#include "teach/download/submission.hpp"
#include "teach/judging/class_judge.hpp"
#include "teach/students/lateness.hpp"

namespace workbook {

/// A student's answer to one exercise.
struct Work {
  std::map<std::string, HandedFile> files{};  ///< By the answer file's name.
  std::string key{};                          ///< Of its verdict; empty if there is nothing to run.
  std::optional<Finding> problem{};           ///< Why it fails without being run.
  /// Each of these holds its score back until the instructor has decided: in any case, unless it
  /// passes, or unless it earns points.
  std::optional<Review> undecided{};
  std::optional<Review> unless_passed{};
  std::optional<Review> unless_points{};
};

/// A student, or a team.
struct Student {
  std::string label{};  ///< "Okafor, Ada (48213)". No two are alike.
  std::string slug{};   ///< The same, as a file's name.
  std::string key{};    ///< What the course file should call them.
  std::vector<Person> people{};
  std::vector<Person> enrolled{};   ///< Each of them as the roster has them, or empty.
  std::vector<Person> aliases{};    ///< Such as their team.
  std::set<std::string> entries{};  ///< As in their Submission.
  bool handed_in = true;
  Lateness lateness{};
  std::vector<Work> work{};  ///< One for each of the assignment's exercises.
  std::vector<Adjustment> adjustments{};
  std::vector<Review> reviews{};  ///< Those that hold no score back.
};

struct Class {
  Site site = Site::none;
  std::vector<Student> students{};
  std::vector<Review> reviews{};          ///< Those about nobody in particular.
  bool totals_undecided = false;          ///< One of them holds every total back.
  std::vector<DistinctAnswer> answers{};  ///< The distinct answers.
};

/// The instructor's sheets.
struct Sheets {
  std::optional<Roster> roster{};  ///< The gradebook, if there is no other.
  std::optional<Roster> gradebook{};
  std::optional<Roster> times{};
};

/// What a class is graded with.
struct GradingInputs {
  const Engine& engine;
  const Assignment& assignment;
  const Sheets& sheets;
  const Store& store;
  std::function<std::string(const DistinctAnswer&)> key_of;
};

/// One of a student's people, and their place in a sheet's `students`.
struct SheetMatch {
  std::size_t student = 0;
  std::optional<std::size_t> entry{};
};

/// One for each person of those students who handed in, or who have an adjustment.
std::vector<SheetMatch> match_students(const std::vector<Student>& students, const Roster& sheet);

/// The lines for the course file that give a student's total or, with an id, a score.
std::string adjustment_lines(const Student& student, const std::string& exercise = "");

}  // namespace workbook
