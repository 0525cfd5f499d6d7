#include "teach/results/class_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "teach/results/mistakes.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kBands = 10;
constexpr std::size_t kShownMistakes = 12;

std::string percent_of(std::size_t part, std::size_t whole) {
  return fmt::format(
      "{:.0f}", whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

Json values_of(const std::vector<Review>& reviews) {
  Json all = Json::array();
  for (const auto& [text, lines] : reviews) all.push_back({{"text", text}, {"lines", lines}});
  return all;
}

Json by_exercise(const std::vector<SimilarPair>& pairs) {
  constexpr std::size_t kFewPairs = 10;
  Json all = Json::array();
  for (const SimilarPair& pair : pairs) {
    if (all.empty() || all.back().at("exercise") != pair.exercise)
      all.push_back({{"exercise", pair.exercise}, {"pairs", Json::array()}});
    all.back().at("pairs").push_back({{"student", pair.student},
                                      {"other", pair.other},
                                      {"percent", fmt::format("{:.0f}", 100 * pair.share)},
                                      {"page", pair.page}});
  }
  for (Json& exercise : all) {
    const std::size_t count = exercise.at("pairs").size();
    exercise.update({{"how_many", count_of(count, "pair")}, {"few", count <= kFewPairs}});
  }
  return all;
}

}  // namespace

ClassPage::ClassPage(const Assignment& assignment)
    : assignment_(assignment), outcomes_(assignment.exercises.size()) {}

void ClassPage::add(const Grade& grade) {
  const Student& student = *grade.student;
  Json row = {
      {"student", student.label}, {"slug", student.slug}, {"total", score_text(grade.total)}};
  if (!grade.reviews.empty())
    (grade.total ? to_review_ : blank_).emplace_back(row)["reviews"] = values_of(grade.reviews);
  std::vector<std::string> remarks{student.handed_in ? "" : "nothing handed in",
                                   student.lateness.late ? "late" : ""};
  for (const Adjustment& adjustment : student.adjustments)
    remarks.push_back("adjusted: " + adjustment.reason);
  std::erase(remarks, "");
  row["remark"] = join(remarks, " · ");
  students_.push_back(std::move(row));
  if (!student.handed_in) return;
  if (grade.total) totals_.push_back(*grade.total);
  std::set<std::string> of_student;
  for (std::size_t i = 0; i < grade.exercises.size(); ++i) {
    const Verdict& verdict = grade.exercises[i].verdict;
    const bool counts = grade.exercises[i].earned.has_value();
    ++outcomes_[i][std::string(counts ? name_of(verdict.status) : "blank")];
    if (!counts || verdict.status != Status::failed) continue;
    std::set<std::string> of_answer;
    for (const Mistake& mistake : mistakes_in(verdict)) {
      const std::string rule = id_of(*mistake.finding);
      CommonMistake& common = mistakes_[rule];
      if (common.students == 0) {
        common.example = *mistake.finding;
        common.example_link = fmt::format("{}.html#{}", student.slug, verdict.id);
      }
      if (of_student.insert(rule).second) ++common.students;
      if (of_answer.insert(rule).second) ++common.answers[verdict.id];
    }
  }
}

Json ClassPage::spread() const {
  std::array<std::size_t, kBands> counts{};
  const double most = assignment_.max_total();
  for (const double total : totals_)
    ++counts[most > 0 ? std::min(kBands - 1, static_cast<std::size_t>(total * kBands / most + 1e-9))
                      : 0];
  Json bands = Json::array();
  for (std::size_t band = 0; band < kBands; ++band) {
    bands.push_back(
        {{"from", 10 * band},
         {"count", counts[band]},
         {"height", percent_of(counts[band], *std::max_element(counts.begin(), counts.end()))}});
  }
  return bands;
}

Json ClassPage::commonest_mistakes() const {
  std::vector<const CommonMistake*> sorted;
  sorted.reserve(mistakes_.size());
  for (const auto& [rule, mistake] : mistakes_) sorted.push_back(&mistake);
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const auto* a, const auto* b) { return a->students > b->students; });
  sorted.resize(std::min(sorted.size(), kShownMistakes));
  Json all = Json::array();
  for (const CommonMistake* mistake : sorted) {
    std::vector<std::string> places;
    places.reserve(mistake->answers.size());
    for (const auto& [id, count] : mistake->answers)
      places.push_back(fmt::format("{} in {}", count, id));
    all.push_back({{"students", count_of(mistake->students, "student")},
                   {"mistake", title_of(mistake->example)},
                   {"where", join(places, ", ")},
                   {"message", clean_text(shorten(mistake->example.message, 600))},
                   {"link", mistake->example_link}});
  }
  return all;
}

Json ClassPage::pass_rates() const {
  Json all = Json::array();
  for (std::size_t i = 0; i < outcomes_.size(); ++i) {
    Json& json = all.emplace_back(Json{{"id", assignment_.exercises[i]->id}});
    std::size_t answers = 0;
    for (const auto& [outcome, count] : outcomes_[i]) answers += count;
    for (const std::string outcome : {"passed", "failed", "not_started", "blank"}) {
      const std::size_t count = outcomes_[i].contains(outcome) ? outcomes_[i].at(outcome) : 0;
      json[outcome] = count;
      json[outcome + "_percent"] = percent_of(count, answers);
    }
  }
  return all;
}

Json ClassPage::values(const std::vector<Review>& reviews,
                       const std::optional<std::vector<SimilarPair>>& similar) const {
  std::vector<double> sorted = totals_;
  std::sort(sorted.begin(), sorted.end());
  Json to_review = blank_;
  to_review.insert(to_review.end(), to_review_.begin(), to_review_.end());
  Json json = {{"title", assignment_.title},
               {"max", score_text(assignment_.max_total())},
               {"count", students_.size()},
               {"graded", sorted.size()},
               {"bands", spread()},
               {"exercises", pass_rates()},
               {"mistakes", commonest_mistakes()},
               {"compared", similar.has_value()},
               {"similar", similar ? by_exercise(*similar) : Json::array()},
               {"class_reviews", values_of(reviews)},
               {"needs_nobody", reviews.empty() && to_review.empty()},
               {"to_review", to_review},
               {"students", students_}};
  if (const std::size_t count = sorted.size(); count > 0) {
    json["median"] = score_text((sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
    json["mean"] =
        score_text(std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(count));
  }
  return json;
}

}  // namespace workbook
