#include "teach/results/feedback.hpp"

#include <fmt/format.h>

#include "teach/results/hidden_checks.hpp"
#include "teach/results/listing.hpp"
#include "teach/results/mistakes.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr unsigned kLeastSecretSeed = 1000;  // Hiding a smaller one would show where it fits.

std::string points_text(double points) {
  const std::string number = score_text(points);
  return number + (number == "1" ? " point" : " points");
}

std::string_view words_for(Severity severity) {
  static const std::map<Severity, std::string_view> words = {
      {Severity::wrong_output, "Wrong output"},
      {Severity::untidy, "Untidy code"},
      {Severity::undefined, "Undefined behaviour"},
      {Severity::not_done, "Work that is not done as the task says"},
      {Severity::topic, "The mistake that this exercise is about"}};
  return words.at(severity);
}

Json adjustments_of(const Student& student, const std::string& exercise) {
  Json all = Json::array();
  for (const auto& [id, score, add, reason] : student.adjustments) {
    if (id != exercise) continue;
    const std::string change =
        score ? fmt::format("set {} to {}", id.empty() ? "the total" : "this score",
                            score_text(score))
              : fmt::format("{} {}", add < 0 ? "took off" : "added", points_text(std::abs(add)));
    all.push_back(fmt::format("Your instructor {}: {}", change, reason));
  }
  return all;
}

std::string lateness_text(const Grade& grade, const Assignment& assignment) {
  const Lateness& lateness = grade.student->lateness;
  if (!lateness.undecided.empty())
    return grade.total ? "" : "Your instructor will look up when this was handed in.";
  if (!lateness.late) return "";
  std::string text = "The course site marks it late.";
  if (lateness.days > 0) {
    text = fmt::format(
        "It is {} late: it was handed in on {}, and {} was {}.", count_of(lateness.days, "day"),
        time_in_words(*lateness.handed_in, assignment.zone),
        lateness.extension ? "your extended deadline" : "the deadline",
        time_in_words(lateness.extension ? *lateness.extension : *assignment.deadline,
                      assignment.zone));
  }
  const LatePolicy policy = assignment.late.value_or(LatePolicy{});
  if (policy.applied_by == LatePolicy::AppliedBy::site)
    return text + " The course site applies the late penalty, so this total is without it.";
  if (lateness.percent == 0) return text + " Nothing is taken off.";
  const std::string rule =
      policy.most_days && lateness.days > *policy.most_days
          ? fmt::format("Work that is more than {} late earns nothing",
                        count_of(*policy.most_days, "day"))
          : fmt::format("Each day that has begun costs {}%", score_text(policy.percent_per_day));
  return fmt::format("{} {}, so {}% of {} is taken off, which is {}.", text, rule,
                     score_text(lateness.percent), points_text(grade.sum),
                     score_text(grade.penalty));
}

class ExerciseFeedback {
 public:
  ExerciseFeedback(const ExerciseGrade& grade, const GradingInputs& inputs, Audience audience)
      : grade_(grade),
        verdict_(audience == Audience::student ? without_hidden_data(grade.verdict)
                                               : grade.verdict),
        inputs_(inputs),
        seed_(inputs.assignment.seed),
        score_(score_of(verdict_, inputs.assignment.prices)) {}

  [[nodiscard]] Json values() const {
    const bool explains =
        (grade_.earned || grade_.is_marked_by_hand) && verdict_.status == Status::failed;
    Json json = {{"id", verdict_.id},
                 {"name", grade_.exercise->title},
                 {"status", grade_.earned ? name_of(verdict_.status) : "blank"},
                 {"outcome", outcome()},
                 {"failed", grade_.earned && verdict_.status != Status::passed},
                 {"blank", !grade_.score},
                 {"why_blank", grade_.undecided && !grade_.score ? grade_.undecided->text : ""},
                 {"score", score_text(grade_.score)},
                 {"worth", score_text(grade_.worth)},
                 {"sum", explains && grade_.earned ? sum() : ""},
                 {"unchecked", join(verdict_.unchecked, ", ")},
                 // An answer that has found a private seed could print it in any form.
                 {"output", explains && !seed_ ? clean_text(verdict_.output) : ""}};
    for (const char* list : {"mistakes", "checks", "listings", "files", "notes"})
      json[list] = Json::array();
    for (const std::string& note : verdict_.notes) json["notes"].push_back(without_seed(note));
    for (const auto& [name, file] : grade_.work->files)
      json["files"].push_back({{"from", file.place}, {"hash", file.hash.substr(0, 12)}});
    if (explains) explain(json);
    return json;
  }

 private:
  [[nodiscard]] std::string outcome() const {
    if (grade_.is_marked_by_hand && !grade_.score)
      return verdict_.status == Status::passed ? "no mistake found" : "mistakes found";
    if (!grade_.earned) return grade_.score ? "graded by your instructor" : "not graded";
    if (verdict_.status != Status::not_started) return std::string(name_of(verdict_.status));
    return grade_.work->files.empty() ? "not handed in" : "the untouched skeleton";
  }

  [[nodiscard]] double points_for(double weight) const {
    return grade_.worth * weight / verdict_.max_points();
  }

  [[nodiscard]] std::string sum() const {
    const auto right = std::count_if(verdict_.checks.begin(), verdict_.checks.end(),
                                     [](const CheckResult& check) { return check.right_output; });
    std::string text = fmt::format("The output is right in {} of {}, which earns {}.", right,
                                   count_of(verdict_.checks.size(), "check"),
                                   points_text(points_for(score_.earned)));
    if (score_.percent == 0 || score_.earned == 0) return text;
    return fmt::format("{} A mistake then costs {}% of that, which leaves {}.", text,
                       score_text(score_.percent), score_text(grade_.earned));
  }

  // A message may quote the answer, such as the text of its exception.
  [[nodiscard]] std::string without_seed(std::string_view bytes) const {
    std::string text = clean_text(bytes);
    if (seed_.value_or(0) < kLeastSecretSeed) return text;
    for (const std::string& digits :
         {fmt::format("{}", *seed_), fmt::format("{:x}", *seed_), fmt::format("{:X}", *seed_)}) {
      for (std::size_t at = 0;
           digits.size() > 3 && (at = text.find(digits, at)) != std::string::npos;)
        text.replace(at, digits.size(), "…");
    }
    return text;
  }

  [[nodiscard]] std::string source_of(const std::string& name) const {
    const auto file = grade_.work->files.find(name);
    return file == grade_.work->files.end() ? ""
                                            : read_file(inputs_.store.file_with(file->second.hash));
  }

  [[nodiscard]] Json costs_of(const Mistake& mistake) const {
    Json costs = Json::array();
    if (grade_.is_marked_by_hand) return costs;
    std::vector<std::string> names;
    int weight = 0;
    for (const CheckResult* check : mistake.wrong_checks) {
      names.push_back(check->name);
      weight += check->weight;
    }
    if (!names.empty())
      costs.push_back(fmt::format("It fails {}, worth {}: {}.", count_of(names.size(), "check"),
                                  points_text(points_for(weight)), join(names, ", ")));
    if (mistake.deductions.empty() || score_.earned == 0) return costs;
    if (std::count(mistake.deductions.begin(), mistake.deductions.end(), score_.worst) == 0) {
      costs.push_back("It takes no share of the points earned, since only the worst mistake does.");
    } else {
      costs.push_back(fmt::format("{} costs {}% of the points earned, which is {}.",
                                  words_for(severity_of(*score_.worst)), score_text(score_.percent),
                                  points_text(points_for(score_.earned - score_.points))));
    }
    return costs;
  }

  void explain(Json& json) const {
    std::map<std::string, std::set<int>> marked;
    for (const Mistake& mistake : mistakes_in(verdict_)) {
      const Finding& finding = *mistake.finding;
      marked[finding.file].insert(finding.line);
      const std::string message = without_seed(finding.message);
      const std::size_t end = std::min(message.find('\n'), message.size());
      json["mistakes"].push_back(
          {{"headline", message.substr(0, end)},
           {"kind", title_of(finding)},
           {"details", message.substr(std::min(end + 1, message.size()))},
           {"input", without_seed(seed_ ? finding.input : case_of(finding))},
           {"place",
            finding.line > 0 ? without_seed(fmt::format("{}:{}", finding.file, finding.line)) : ""},
           {"code", line_of(source_of(finding.file), finding.line)},
           {"costs", costs_of(mistake)}});
    }
    for (const CheckResult& check : verdict_.checks) {
      if (grade_.is_marked_by_hand) break;
      json["checks"].push_back({{"check", check.name},
                                {"hidden", check.hidden},
                                {"points", score_text(points_for(check.weight))},
                                {"right", check.right_output},
                                {"not_run", !check.right_output && !check.finding}});
    }
    for (const auto& [name, file] : grade_.work->files)
      json["listings"].push_back(
          {{"file", name}, {"lines", listing_of(source_of(name), marked[name])}});
  }

  const ExerciseGrade& grade_;
  Verdict verdict_;
  const GradingInputs& inputs_;
  std::optional<unsigned> seed_;  // If it is private.
  Score score_;
};

}  // namespace

Json feedback_of(const Grade& grade, const GradingInputs& inputs, Audience audience) {
  const Assignment& assignment = inputs.assignment;
  Json json = {{"title", assignment.title},
               {"student", grade.student->label},
               {"for_instructor", audience == Audience::instructor},
               {"total", score_text(grade.total)},
               {"max", score_text(assignment.max_total())},
               {"lateness", lateness_text(grade, assignment)},
               {"adjustments", adjustments_of(*grade.student, "")},
               {"exercises", Json::array()}};
  for (const ExerciseGrade& one : grade.exercises) {
    Json& values = json["exercises"].emplace_back(ExerciseFeedback(one, inputs, audience).values());
    values["adjustments"] = adjustments_of(*grade.student, one.exercise->id);
  }
  return json;
}

}  // namespace workbook
