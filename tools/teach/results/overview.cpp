#include "teach/results/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kBands = 10;
constexpr std::size_t kShownMistakes = 3;

// Findings are of one mistake if they differ only in numbers. A wrong value is known by its cause,
// which is the last line where there is one.
std::string likeness_of(const Finding& finding) {
  const std::vector<std::string_view> lines = lines_of(finding.message);
  std::string text(name_of(finding.kind));
  if (!lines.empty())
    text += lines.size() > 1 && !lines.back().starts_with(' ') ? lines.back() : lines.front();
  std::erase_if(text, [](char c) { return contains("0123456789.,+-e ", {&c, 1}); });
  return shorten(text, 300);
}

std::string percent_of(std::size_t part, std::size_t whole) {
  return fmt::format(
      "{:.0f}", whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace

Overview::Overview(const Assignment& assignment)
    : assignment_(assignment), tallies_(assignment.exercises.size()) {}

void Overview::add(const Grade& grade) {
  const Student& student = *grade.student;
  Json row = {
      {"student", student.label}, {"slug", student.slug}, {"total", score_text(grade.total)}};
  if (!grade.doubts.empty()) doubted_.emplace_back(row)["doubts"] = grade.doubts;
  row["remark"] = !student.handed_in ? "nothing handed in" : student.lateness.late ? "late" : "";
  students_.push_back(std::move(row));
  if (!student.handed_in) return;
  if (grade.total) totals_.push_back(*grade.total);
  for (std::size_t i = 0; i < grade.marks.size(); ++i) {
    const Verdict& verdict = grade.marks[i].verdict;
    ++tallies_[i].outcomes[std::string(grade.marks[i].score ? name_of(verdict.status) : "blank")];
    if (verdict.status != Status::failed) continue;
    Mistake& mistake = tallies_[i].mistakes[likeness_of(verdict.findings.front())];
    if (mistake.count++ == 0) mistake = {1, verdict.findings.front(), student.slug};
  }
}

Json Overview::spread() const {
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

Json Overview::values_of(const Exercise& exercise, const Tally& tally) {
  Json json = {{"id", exercise.id}, {"name", exercise.title}, {"mistakes", Json::array()}};
  std::size_t all = 0;
  for (const auto& [outcome, count] : tally.outcomes) all += count;
  for (const std::string outcome : {"passed", "failed", "not_started", "blank"}) {
    const std::size_t count = tally.outcomes.contains(outcome) ? tally.outcomes.at(outcome) : 0;
    json[outcome] = count;
    json[outcome + "_percent"] = percent_of(count, all);
  }
  std::vector<Mistake> mistakes;
  for (const auto& [likeness, mistake] : tally.mistakes) mistakes.push_back(mistake);
  std::stable_sort(mistakes.begin(), mistakes.end(),
                   [](const Mistake& a, const Mistake& b) { return a.count > b.count; });
  mistakes.resize(std::min(mistakes.size(), kShownMistakes));
  for (const auto& [count, example, slug] : mistakes) {
    json["mistakes"].push_back({{"count", count},
                                {"kind", name_of(example.kind)},
                                {"message", clean_text(shorten(example.message, 600))},
                                {"slug", slug}});
  }
  return json;
}

Json Overview::values() const {
  std::vector<double> sorted = totals_;
  std::sort(sorted.begin(), sorted.end());
  Json json = {{"title", assignment_.title}, {"max", score_text(assignment_.max_total())},
               {"count", students_.size()},  {"graded", sorted.size()},
               {"bands", spread()},          {"exercises", Json::array()},
               {"doubted", doubted_},        {"students", students_}};
  if (const std::size_t count = sorted.size(); count > 0) {
    json["median"] = score_text((sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
    json["mean"] =
        score_text(std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(count));
  }
  for (std::size_t i = 0; i < tallies_.size(); ++i)
    json["exercises"].push_back(values_of(*assignment_.exercises[i], tallies_[i]));
  return json;
}

}  // namespace workbook
