#include "teach/intake/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "course/toml_file.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr int kCourseFileFormat = 1;

class CourseFile {
 public:
  CourseFile(const Course& course, const fs::path& path)
      : course_(course), name_(to_text(path)), file_(path, kCourseFileFormat, true) {}

  Assignment read() {
    const toml::table& root = file_.root();
    allow(root, {"format", "title", "exercises", "seed", "deadline", "weights", "late",
                 "extensions", "handed_in"});
    if (root.contains("title") && !root["title"].is_string())
      file_.fail(*root.get("title"), "put the title in quotes");
    Assignment assignment{.title = clean_text(root["title"].value_or("")),
                          .exercises = exercises()};
    if (const toml::node* seed = root.get("seed"))
      assignment.seed =
          static_cast<unsigned>(whole_number(*seed, "seed", std::numeric_limits<unsigned>::max()));
    if (const toml::node* deadline = root.get("deadline")) {
      assignment.deadline = time(*deadline);
      assignment.zone = std::chrono::minutes(deadline->as_date_time()->get().offset->minutes);
    }
    for (const auto& [id, weight] : table("weights")) {
      const Exercise* exercise = course_.find(std::string(id.str()));
      if (std::find(assignment.exercises.begin(), assignment.exercises.end(), exercise) ==
          assignment.exercises.end())
        file_.fail(weight,
                   fmt::format("\"{}\" is not the id of an exercise that is graded", id.str()));
      assignment.weights[exercise->id] = number(weight, "a weight", 1'000'000);
    }
    if (root.contains("late")) assignment.late = late_policy();
    for (const char* key : {"late", "extensions", "handed_in"}) {
      if (root.contains(key) && !assignment.deadline)
        file_.fail(*root.get(key),
                   fmt::format("[{}] needs a `deadline` above the first table", key));
    }
    assignment.extensions = times("extensions");
    assignment.handed_in = times("handed_in");
    return assignment;
  }

 private:
  // A misspelt key would otherwise change grades in silence.
  void allow(const toml::table& parent, const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : parent) {
      if (std::find(keys.begin(), keys.end(), key.str()) == keys.end())
        file_.fail(value, fmt::format("`{}` means nothing here. The keys are: {}", key.str(),
                                      join(keys, ", ")));
    }
  }

  [[nodiscard]] const toml::table& table(const char* key) const {
    static const toml::table none;
    const toml::node* node = file_.root().get(key);
    if (node != nullptr && !node->is_table())
      file_.fail(*node, fmt::format("write [{}], and its entries below", key));
    return node != nullptr ? *node->as_table() : none;
  }

  [[nodiscard]] double number(const toml::node& node, std::string_view what, double most) const {
    const double value = node.is_number() ? node.value_or(-1.0) : -1;
    if (!(value >= 0 && value <= most))
      file_.fail(node, fmt::format("{} is a number from 0 to {:.0f}", what, most));
    return value;
  }

  [[nodiscard]] std::int64_t whole_number(const toml::node& node, std::string_view what,
                                          double most) const {
    if (!node.is_integer())
      file_.fail(node, fmt::format("{} is a whole number, without quotes", what));
    return static_cast<std::int64_t>(number(node, what, most));
  }

  [[nodiscard]] Time time(const toml::node& node) const {
    const auto* value = node.as_date_time();
    if (value == nullptr || !value->get().offset)
      file_.fail(node,
                 "write a time with its zone and without quotes, as in 2027-02-03T23:59:00-05:00");
    std::ostringstream text;
    text << value->get();
    return parse_time(text.str()).value();
  }

  [[nodiscard]] std::vector<const Exercise*> exercises() const {
    const toml::node* list = file_.root().get("exercises");
    if (list == nullptr) return course_.named(std::vector<std::string>{});
    if (!list->is_array() || list->as_array()->empty())
      file_.fail(*list, R"(write a list of ids or chapters, as in exercises = ["ID", "CHAPTER"])");
    std::vector<std::string> names;
    for (const toml::node& item : *list->as_array()) {
      names.push_back(item.is_integer() ? std::to_string(item.value_or(0)) : item.value_or(""));
      try {
        std::ignore = course_.named(names.back());
      } catch (const UsageError& error) {
        file_.fail(item, error.what());
      }
    }
    return course_.named(names);
  }

  [[nodiscard]] LatePolicy late_policy() const {
    const toml::table& late = table("late");
    allow(late, {"percent_per_day", "grace_minutes", "most_days"});
    LatePolicy policy;
    if (const toml::node* node = late.get("percent_per_day"))
      policy.percent_per_day = number(*node, "percent_per_day", 100);
    if (const toml::node* node = late.get("grace_minutes"))
      policy.grace = std::chrono::minutes(whole_number(*node, "grace_minutes", 1'000'000));
    if (const toml::node* node = late.get("most_days"))
      policy.most_days = static_cast<int>(whole_number(*node, "most_days", 1000));
    return policy;
  }

  [[nodiscard]] std::vector<StudentTime> times(const char* key) const {
    std::vector<StudentTime> all;
    for (const auto& [student, value] : table(key)) {
      if (value.is_table()) file_.fail(value, "put a name or an id that has a dot in quotes");
      all.push_back({std::string(student.str()), time(value),
                     fmt::format("{}:{}", name_, value.source().begin.line)});
    }
    return all;
  }

  const Course& course_;
  std::string name_;
  TomlFile file_;
};

}  // namespace

double Assignment::worth(const Exercise& exercise) const {
  const auto given = weights.find(exercise.id);
  return given != weights.end() ? given->second : Verdict{.checks = exercise.checks}.max_points();
}

double Assignment::max_total() const {
  double total = 0;
  for (const Exercise* exercise : exercises) total += worth(*exercise);
  return total;
}

Assignment load_assignment(const Course& course, const fs::path& file,
                           const std::vector<std::string>& only) {
  Assignment assignment = file.empty() ? Assignment{} : CourseFile(course, file).read();
  if (file.empty() || !only.empty()) assignment.exercises = course.named(only);
  for (const Exercise* exercise : assignment.exercises) {
    if (course.damaged.contains(exercise->id))
      throw std::runtime_error(course.damaged.at(exercise->id));
  }
  return assignment;
}

}  // namespace workbook
