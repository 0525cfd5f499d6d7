#include "teach/results/record.hpp"

namespace workbook {
namespace {

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::optional<Time>& time) {
  return time ? Json(time_text(*time)) : Json();
}

void add_people(Json& list, const std::vector<Person>& people) {
  for (const auto& [name, ids, site] : people) {
    if (!name.empty() || !ids.empty())
      list.push_back({{"name", name}, {"ids", ids}, {"id_from", name_of(site)}});
  }
}

Json exercise_record(const ExerciseGrade& grade) {
  Json json = Json::parse(to_json(Results{.verdicts = {grade.verdict}})).at("exercises").at(0);
  json.update({{"score", or_null(grade.score)},
               {"unadjusted_score", or_null(grade.earned)},
               {"max_score", grade.worth},
               {"device", grade.verdict.device},
               {"files", Json::array()}});
  for (const auto& [name, file] : grade.work->files)
    json["files"].push_back({{"name", name}, {"from", file.place}, {"sha256", file.hash}});
  return json;
}

}  // namespace

Json texts_of(const std::vector<Review>& reviews) {
  Json texts = Json::array();
  for (const Review& review : reviews) texts.push_back(review.whole_text());
  return texts;
}

Json record_of(const Grade& grade, const Assignment& assignment) {
  const Student& student = *grade.student;
  const Lateness& lateness = student.lateness;
  const bool days_known = lateness.undecided.empty() && (!lateness.late || lateness.days > 0);
  Json json = {{"student", student.label},
               {"people", Json::array()},
               {"also_known_as", Json::array()},
               {"handed_in", student.handed_in},
               {"time", or_null(lateness.handed_in)},
               {"time_undecided", !lateness.undecided.empty()},
               {"extension", or_null(lateness.extension)},
               {"marked_late", lateness.marked_late},
               {"late", lateness.late},
               {"days_late", days_known ? Json(lateness.days) : Json()},
               {"penalty", grade.penalty},
               {"adjustments", Json::array()},
               {"total", or_null(grade.total)},
               {"max", assignment.max_total()},
               {"feedback", "feedback/" + student.slug + ".html"},
               {"needs_a_human", texts_of(grade.reviews)},
               {"exercises", Json::array()}};
  add_people(json["people"], student.people);
  add_people(json["also_known_as"], student.enrolled);
  add_people(json["also_known_as"], student.aliases);
  for (const auto& [exercise, score, add, reason] : student.adjustments) {
    json["adjustments"].push_back({{"exercise", exercise.empty() ? Json() : Json(exercise)},
                                   {score ? "score" : "add", score.value_or(add)},
                                   {"reason", reason}});
  }
  for (const ExerciseGrade& one : grade.exercises)
    json["exercises"].push_back(exercise_record(one));
  return json;
}

}  // namespace workbook
