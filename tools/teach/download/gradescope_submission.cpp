#include "teach/download/gradescope_submission.hpp"

#include <nlohmann/json.hpp>

#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

std::string text_at(const nlohmann::json& object, const char* path) {
  const nlohmann::json::json_pointer pointer(path);
  return object.contains(pointer) && object.at(pointer).is_string()
             ? clean_text(object.at(pointer).get<std::string>())
             : "";
}

}  // namespace

void read_gradescope_submission(const fs::path& file, Submission& submission) {
  const nlohmann::json metadata = nlohmann::json::parse(read_file(file));
  HandInTime& when = submission.when;
  when.time = parse_time(text_at(metadata, "/created_at"));
  for (const nlohmann::json& user : metadata.value("users", nlohmann::json::array())) {
    Person person{text_at(user, "/name"), {text_at(user, "/sid"), text_at(user, "/email")}};
    std::erase(person.ids, "");
    submission.people.push_back(std::move(person));
    // Each user has the assignment again, with the dates of their own extension.
    const std::optional<Time> due = parse_time(text_at(user, "/assignment/due_date"));
    if (due > when.extension) when.extension = due;
  }
}

}  // namespace workbook
