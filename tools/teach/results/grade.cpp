#include "teach/results/grade.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/text.hpp"

namespace workbook {
namespace {

double to_hundredths(double points) {
  return std::round(points * 100) / 100;
}

Verdict verdict_on(const Exercise& exercise, const Work& work, const Store& store) {
  if (!work.undecided.empty()) return error_verdict(exercise, work.undecided, Kind::bad_file);
  if (!work.key.empty())
    return store.verdict(work.key).value_or(error_verdict(exercise, "it has not been graded"));
  Verdict verdict{.id = exercise.id, .chapter = exercise.chapter, .checks = exercise.checks};
  if (work.problem) {
    verdict.status = Status::failed;
    verdict.findings = {*work.problem};
  }
  return verdict;
}

std::string doubt_about(const Mark& mark) {
  const Verdict& verdict = mark.verdict;
  if (!mark.score && mark.work->undecided.empty()) {
    return fmt::format(
        "{} is left blank: {}", verdict.id,
        clean_text(shorten(
            verdict.findings.empty() ? join(verdict.notes, "; ") : verdict.findings.front().message,
            400)));
  }
  const bool unexamined =
      std::count(verdict.unchecked.begin(), verdict.unchecked.end(), "races") > 0;
  return unexamined && verdict.points() > 0
             ? fmt::format("The kernel of {} cannot be traced, so it may have a race.", verdict.id)
             : "";
}

}  // namespace

Grade grade_of(const Student& student, const Assignment& assignment, const Store& store) {
  Grade grade{.student = &student, .doubts = student.doubts};
  double earned = 0;
  bool complete = true;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Exercise& exercise = *assignment.exercises[i];
    Mark& mark = grade.marks.emplace_back(Mark{&exercise, &student.work[i],
                                               verdict_on(exercise, student.work[i], store),
                                               assignment.worth(exercise)});
    if (mark.verdict.status != Status::error && mark.verdict.status != Status::skipped)
      mark.score = to_hundredths(mark.worth * mark.verdict.points() / mark.verdict.max_points());
    earned += mark.score.value_or(0);
    complete = complete && mark.score;
    grade.grader_failed = grade.grader_failed || (!mark.score && mark.work->undecided.empty());
    if (std::string doubt = doubt_about(mark); !doubt.empty())
      grade.doubts.push_back(std::move(doubt));
  }
  grade.penalty = to_hundredths(earned * student.lateness.percent / 100);
  if (complete) grade.total = to_hundredths(std::max(0.0, earned - grade.penalty));
  return grade;
}

Verdict for_student(Verdict verdict, const Assignment& assignment) {
  for (Finding& finding : verdict.findings) {
    finding.message = clean_text(finding.message);
    finding.file = clean_text(finding.file);
    finding.input = clean_text(finding.input);
    if (assignment.seed) finding.seed.reset();
  }
  for (std::string& note : verdict.notes) note = clean_text(note);
  verdict.output = clean_text(verdict.output);
  return verdict;
}

std::string score_text(const std::optional<double>& score) {
  return score ? score_text(*score) : "";
}

}  // namespace workbook
