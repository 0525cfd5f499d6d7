#include "teach/results/gradescope.hpp"

#include <fmt/format.h>

#include "teach/results/feedback.hpp"
#include "teach/results/record.hpp"
#include "teach/text/numbers.hpp"

namespace workbook {
namespace {

std::string text_line(const std::string& text, const char* before = "") {
  return text.empty() ? "" : before + text + "\n";
}

std::string text_lines(const Json& texts, const char* before = "") {
  std::string all;
  for (const Json& text : texts) all += text_line(text, before);
  return all;
}

std::string listing_text(const Json& listing) {
  std::string text = text_line(listing.at("file"), "\n");
  for (const Json& line : listing.at("lines")) {
    text += fmt::format("{}{} {:>4}  {}\n", line.at("gap") == true ? "        …\n" : "",
                        line.at("marked") == true ? ">" : " ",
                        line.at("number").is_number() ? line.at("number").dump() : "",
                        line.at("text").get<std::string>());
  }
  return text;
}

std::string plain_text(const Json& feedback) {
  std::string text = text_line(feedback.at("outcome")) + text_line(feedback.at("why_blank")) +
                     text_line(feedback.at("sum")) + text_lines(feedback.at("adjustments"));
  for (const Json& check : feedback.at("checks")) {
    text += fmt::format("  {} {} ({}){}\n", check.at("right") == true ? "✓" : "✗",
                        check.at("check").get<std::string>(), check.at("points").get<std::string>(),
                        check.at("not_run") == true ? ", which could not be run" : "");
  }
  for (const Json& mistake : feedback.at("mistakes")) {
    text += text_line(mistake.at("headline"), "\n") + text_line(mistake.at("input"), "Case: ") +
            text_line(mistake.at("place")) + text_line(mistake.at("code"), "    ") +
            text_line(mistake.at("details")) + text_lines(mistake.at("costs"));
  }
  for (const Json& listing : feedback.at("listings")) text += listing_text(listing);
  return text + text_lines(feedback.at("notes"), "Note: ") +
         text_line(feedback.at("unchecked"), "Not checked: ") +
         text_line(feedback.at("output"), "\nIt printed:\n");
}

}  // namespace

std::string gradescope_results(const Grade& grade, const GradingInputs& inputs) {
  const Json feedback = feedback_of(grade, inputs, Audience::student);
  Json json = {{"output_format", "text"},
               {"test_output_format", "text"},
               {"stdout_visibility", "hidden"},
               {"tests", Json::array()}};
  std::string remarks = text_line(feedback.at("lateness")) + text_lines(feedback.at("adjustments"));
  for (std::size_t i = 0; i < grade.exercises.size(); ++i) {
    const ExerciseGrade& one = grade.exercises[i];
    Json test = {{"name", fmt::format("{}: {}", one.exercise->id, one.exercise->title)},
                 {"status", one.verdict.status == Status::passed ? "passed" : "failed"},
                 {"max_score", one.worth},
                 {"output", plain_text(feedback.at("exercises").at(i))}};
    if (one.score) {
      test["score"] = *one.score;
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
