#include "teach/results/gradescope.hpp"

#include <fmt/format.h>

#include "teach/results/feedback.hpp"
#include "teach/results/feedback_text.hpp"
#include "teach/results/record.hpp"
#include "teach/text/numbers.hpp"

namespace workbook {

std::string gradescope_results(const Grade& grade, const GradingInputs& inputs) {
  const Json feedback = feedback_of(grade, inputs, Audience::student);
  Json json = {{"output_format", "text"},
               {"test_output_format", "text"},
               {"stdout_visibility", "hidden"},
               {"tests", Json::array()}};
  std::string remarks = remarks_text(feedback);
  for (std::size_t i = 0; i < grade.exercises.size(); ++i) {
    const ExerciseGrade& one = grade.exercises[i];
    Json test = {{"name", fmt::format("{}: {}", one.exercise->id, one.exercise->title)},
                 {"status", one.verdict.status == Status::passed ? "passed" : "failed"},
                 {"max_score", one.worth},
                 {"output", exercise_text(feedback.at("exercises").at(i))}};
    if (one.score) {
      test["score"] = *one.score;
    } else if (one.is_marked_by_hand) {
      remarks +=
          fmt::format("Your instructor marks {}, so it is not in this score.\n", one.exercise->id);
    } else {
      remarks += fmt::format(
          "{} was not graded, and is not in this score. {}\n", one.exercise->id,
          one.undecided ? "Its text says why. Fix that and submit again, or tell your instructor."
                        : "The autograder ran out of time. Tell your instructor.");
    }
    json["tests"].push_back(std::move(test));
  }
  json["output"] = remarks;
  // Gradescope has no blank.
  json["score"] = adjusted(to_hundredths(grade.sum - grade.penalty), *grade.student, "").value();
  json["extra_data"] = {{"needs_a_human", texts_of(grade.reviews)}};
  return json_text(json);
}

}  // namespace workbook
