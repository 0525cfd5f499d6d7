#include "teach/results/feedback_text.hpp"

#include <fmt/format.h>

#include <vector>

#include "teach/text/unicode.hpp"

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

std::string points_of(const Json& feedback) {
  if (feedback.at("blank") == true) return "no score yet";
  return fmt::format("{} of {}", feedback.at("score").get<std::string>(),
                     feedback.at("worth").get<std::string>());
}

}  // namespace

std::string exercise_text(const Json& feedback) {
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

std::string remarks_text(const Json& feedback) {
  return text_line(feedback.at("lateness")) + text_lines(feedback.at("adjustments"));
}

std::string feedback_text(const Json& feedback) {
  const std::string total = feedback.at("total");
  std::string text =
      text_line(feedback.at("student"), "Feedback for ") + text_line(feedback.at("title"));
  text += total.empty()
              ? "No total yet. That is not a zero: your instructor will look at it.\n"
              : fmt::format("Total: {} of {}\n", total, feedback.at("max").get<std::string>());
  text += remarks_text(feedback);
  for (const Json& exercise : feedback.at("exercises")) {
    text += fmt::format("\n==== {}: {} ====\n{}", exercise.at("id").get<std::string>(),
                        points_of(exercise), exercise_text(exercise));
  }
  return text;
}

std::string feedback_summary(const Json& feedback) {
  std::vector<std::string> sentences;
  for (const Json& exercise : feedback.at("exercises")) {
    std::string why = exercise.at("outcome");
    if (const Json& mistakes = exercise.at("mistakes"); !mistakes.empty()) {
      const std::string place = mistakes.front().at("place");
      why = mistakes.front().at("kind").get<std::string>() + (place.empty() ? "" : ", at " + place);
    }
    sentences.push_back(fmt::format("{}: {} ({}).", exercise.at("id").get<std::string>(),
                                    points_of(exercise), why));
    for (const Json& adjustment : exercise.at("adjustments")) sentences.push_back(adjustment);
  }
  for (const std::string& remark : split(remarks_text(feedback), '\n')) sentences.push_back(remark);
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace workbook
