#include "teach/results/grade.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

Verdict verdict_on(const Exercise& exercise, const Work& work, const Store& store) {
  if (work.undecided) return error_verdict(exercise, work.undecided->text, Kind::bad_file);
  if (!work.key.empty())
    return store.verdict(work.key).value_or(error_verdict(exercise, "it has not been graded"));
  Verdict verdict{.id = exercise.id, .chapter = exercise.chapter, .checks = exercise.checks};
  if (work.problem) {
    verdict.status = Status::failed;
    verdict.findings = {*work.problem};
  }
  return verdict;
}

ExerciseGrade grade_exercise(const Exercise& exercise, const Work& work, const Student& student,
                             const GradingInputs& inputs) {
  ExerciseGrade grade{&exercise, &work, verdict_on(exercise, work, inputs.store),
                      inputs.assignment.worth(exercise), work.undecided};
  const Verdict& verdict = grade.verdict;
  if (verdict.status != Status::passed && verdict.status != Status::failed &&
      verdict.status != Status::not_started)
    return grade;
  if (exercise.program && exercise.program->is_marked_by_hand() &&
      verdict.status != Status::not_started) {
    grade.is_marked_by_hand = true;
    grade.undecided = {fmt::format("{} is marked by hand.", exercise.id),
                       adjustment_lines(student, exercise.id)};
    return grade;
  }
  const double points = score_of(verdict, inputs.assignment.prices).points;
  if (points == 0) grade.undecided = work.unless_points;
  if (verdict.status != Status::passed && work.unless_passed) grade.undecided = work.unless_passed;
  if (!grade.undecided) grade.earned = to_hundredths(grade.worth * points / verdict.max_points());
  return grade;
}

Review review_of_blank(const ExerciseGrade& grade, const Student& student) {
  if (grade.undecided) return *grade.undecided;
  const Verdict& verdict = grade.verdict;
  const std::string cause =
      verdict.findings.empty() ? join(verdict.notes, "; ") : verdict.findings.front().message;
  return {fmt::format("{} is left blank: {}", verdict.id, clean_text(shorten(cause, 400))),
          adjustment_lines(student, verdict.id)};
}

void add_once(std::vector<Review>& reviews, Review review) {
  if (std::find(reviews.begin(), reviews.end(), review) == reviews.end())
    reviews.push_back(std::move(review));
}

Review review_of_time(const Student& student, const Assignment& assignment) {
  const Time example = assignment.deadline.value_or(Time{});
  return {student.lateness.undecided,
          fmt::format("[handed_in]\n{} = TIME  # as in {}", in_quotes(student.key),
                      time_text(example, assignment.zone))};
}

}  // namespace

std::optional<double> adjusted(std::optional<double> points, const Student& student,
                               const std::string& exercise) {
  for (const Adjustment& adjustment : student.adjustments) {
    if (adjustment.exercise != exercise) continue;
    if (adjustment.score) points = adjustment.score;
    if (points) points = to_hundredths(std::max(0.0, *points + adjustment.add));
  }
  return points;
}

Grade grade_of(const Student& student, const Class& all, const GradingInputs& inputs) {
  Grade grade{.student = &student, .reviews = student.reviews};
  std::vector<Review> blanks;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    ExerciseGrade& one = grade.exercises.emplace_back(
        grade_exercise(*inputs.assignment.exercises[i], student.work[i], student, inputs));
    one.score = adjusted(one.earned, student, one.exercise->id);
    grade.sum += one.score.value_or(0);
    if (!one.score) add_once(blanks, review_of_blank(one, student));
    grade.grader_failed |= !one.score && !one.undecided;
    const std::vector<std::string>& unchecked = one.verdict.unchecked;
    if (std::count(unchecked.begin(), unchecked.end(), "races") > 0 && one.earned > 0.0)
      grade.reviews.push_back({fmt::format(
          "The kernel of {} cannot be traced, so it may have a race.", one.exercise->id)});
  }
  if (!student.lateness.undecided.empty() && (grade.sum > 0 || !blanks.empty()))
    blanks.push_back(review_of_time(student, inputs.assignment));
  grade.penalty = to_hundredths(grade.sum * student.lateness.percent / 100);
  if (blanks.empty() && !all.totals_undecided)
    grade.total = to_hundredths(std::max(0.0, grade.sum - grade.penalty));
  grade.total = adjusted(grade.total, student, "");
  if (!grade.total) grade.reviews.insert(grade.reviews.begin(), blanks.begin(), blanks.end());
  grade.grader_failed &= !grade.total;
  return grade;
}

}  // namespace workbook
