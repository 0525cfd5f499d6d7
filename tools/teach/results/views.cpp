#include "teach/results/views.hpp"

#include <fmt/format.h>

#include "text/text.hpp"

namespace workbook {
namespace {

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

std::string quoted_line(const Finding& finding, const Work& work, const Store& store) {
  if (finding.line <= 0 || !work.files.contains(finding.file)) return "";
  const std::string text = read_file(store.file_with(work.files.at(finding.file).hash));
  const std::vector<std::string_view> lines = lines_of(without_bom(text));
  return finding.line > std::ssize(lines) ? ""
                                          : clean_text(shorten(trim(lines[finding.line - 1]), 200));
}

std::string lateness_text(const Grade& grade) {
  const Lateness& lateness = grade.student->lateness;
  if (!lateness.late) return "";
  std::string text = lateness.days > 0 ? count_of(lateness.days, "day") + " late" : "Late";
  if (lateness.percent == 0) return text;
  return fmt::format("{}: {}% off, which is {} points", text, score_text(lateness.percent),
                     score_text(grade.penalty));
}

Json feedback_on(const Mark& mark, const Assignment& assignment, const Store& store) {
  const Verdict verdict = for_student(mark.verdict, assignment);
  const bool absent = verdict.status == Status::not_started && mark.work->files.empty();
  Json json = {{"id", verdict.id},
               {"chapter", verdict.chapter},
               {"name", mark.exercise->title},
               {"status", mark.score ? name_of(verdict.status) : "blank"},
               {"outcome", !mark.score                             ? "not graded"
                           : absent                                ? "not handed in"
                           : verdict.status == Status::not_started ? "the untouched skeleton"
                                                                   : name_of(verdict.status)},
               {"failed", mark.score && verdict.status != Status::passed},
               {"blank", !mark.score},
               {"score", score_text(mark.score)},
               {"worth", score_text(mark.worth)},
               {"findings", Json::array()},
               {"checks", Json::array()},
               {"files", Json::array()},
               {"notes", verdict.notes},
               {"unchecked", join(verdict.unchecked, ", ")},
               {"output", verdict.status == Status::failed ? verdict.output : ""}};
  for (const Finding& finding : verdict.findings) {
    const std::size_t end = std::min(finding.message.find('\n'), finding.message.size());
    json["findings"].push_back(
        {{"kind", name_of(finding.kind)},
         {"headline", finding.message.substr(0, end)},
         {"details", finding.message.substr(std::min(end + 1, finding.message.size()))},
         {"input", case_of(finding)},
         {"place", finding.line > 0 ? fmt::format("{}:{}", finding.file, finding.line) : ""},
         {"code", quoted_line(finding, *mark.work, store)}});
  }
  for (const CheckResult& check :
       verdict.status == Status::failed ? verdict.checks : std::vector<CheckResult>{})
    json["checks"].push_back(
        {{"check", check.name}, {"weight", check.weight}, {"passed", check.passed}});
  for (const auto& [name, file] : mark.work->files)
    json["files"].push_back({{"from", file.place}, {"hash", file.hash.substr(0, 12)}});
  return json;
}

std::string as_plain_text(const Json& feedback) {
  const auto line = [](const std::string& text, const char* before = "") {
    return text.empty() ? "" : before + text + "\n";
  };
  std::string text = line(feedback.at("outcome"));
  for (const Json& finding : feedback.at("findings")) {
    text += line(finding.at("headline"), "\n") + line(finding.at("input"), "Case: ") +
            line(finding.at("place")) + line(finding.at("code"), "    ") +
            line(finding.at("details"));
  }
  for (const Json& note : feedback.at("notes")) text += line(note, "Note: ");
  return text + line(feedback.at("unchecked"), "Not checked: ") +
         line(feedback.at("output"), "\nIt printed:\n");
}

}  // namespace

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json record_of(const Grade& grade, const Assignment& assignment) {
  const Student& student = *grade.student;
  const Lateness& lateness = student.lateness;
  Json json = {{"student", student.label},
               {"people", Json::array()},
               {"handed_in", student.handed_in},
               {"time", lateness.handed_in ? Json(time_text(*lateness.handed_in)) : Json()},
               {"late", lateness.late},
               {"days_late", lateness.late && lateness.days == 0 ? Json() : Json(lateness.days)},
               {"penalty", grade.penalty},
               {"total", or_null(grade.total)},
               {"max", assignment.max_total()},
               {"feedback", "feedback/" + student.slug + ".html"},
               {"needs_a_human", grade.doubts},
               {"exercises", Json::array()}};
  for (const Person& person : student.people)
    json["people"].push_back({{"name", person.name}, {"ids", person.ids}});
  for (const Mark& mark : grade.marks) {
    Json verdict = Json::parse(to_json(Results{.verdicts = {mark.verdict}})).at("exercises").at(0);
    verdict.update({{"score", or_null(mark.score)},
                    {"max_score", mark.worth},
                    {"device", mark.verdict.device},
                    {"files", Json::array()}});
    for (const auto& [name, file] : mark.work->files)
      verdict["files"].push_back({{"name", name}, {"from", file.place}, {"sha256", file.hash}});
    json["exercises"].push_back(std::move(verdict));
  }
  return json;
}

Json feedback_of(const Grade& grade, const Assignment& assignment, const Store& store) {
  Json json = {{"title", assignment.title},        {"student", grade.student->label},
               {"total", score_text(grade.total)}, {"max", score_text(assignment.max_total())},
               {"lateness", lateness_text(grade)}, {"exercises", Json::array()}};
  for (const Mark& mark : grade.marks)
    json["exercises"].push_back(feedback_on(mark, assignment, store));
  return json;
}

std::string gradescope_results(const Grade& grade, const Assignment& assignment,
                               const Store& store) {
  Json json = {{"output_format", "text"},
               {"test_output_format", "text"},
               {"stdout_visibility", "hidden"},
               {"tests", Json::array()}};
  std::vector<std::string> remarks{lateness_text(grade)};
  double earned = 0;
  for (const Mark& mark : grade.marks) {
    Json test = {{"name", fmt::format("{}: {}", mark.exercise->id, mark.exercise->title)},
                 {"status", mark.verdict.status == Status::passed ? "passed" : "failed"},
                 {"max_score", mark.worth},
                 {"output", as_plain_text(feedback_on(mark, assignment, store))}};
    if (mark.score) test["score"] = *mark.score;
    if (!mark.score)
      remarks.push_back(fmt::format(
          "{} was not graded. Tell your instructor if its text does not say what to do.",
          mark.exercise->id));
    earned += mark.score.value_or(0);
    json["tests"].push_back(std::move(test));
  }
  std::erase(remarks, "");
  json["output"] = join(remarks, "\n");
  json["score"] = std::stod(score_text(std::max(0.0, earned - grade.penalty)));
  json["extra_data"] = {{"needs_a_human", grade.doubts}};
  return json_text(json);
}

}  // namespace workbook
