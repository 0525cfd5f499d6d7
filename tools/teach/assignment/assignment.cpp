#include "teach/assignment/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "course/answers.hpp"
#include "course/toml_file.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr int kCourseFileFormat = 1;
constexpr double kMostPoints = 1'000'000;

std::vector<const Exercise*> graded_by_default(const Course& course) {
  std::vector<const Exercise*> all = course.named(std::vector<std::string>{});
  const auto is_warm_up = [](const Exercise* exercise) { return exercise->is_warm_up; };
  // A hand-out may have nothing else.
  if (!std::all_of(all.begin(), all.end(), is_warm_up)) std::erase_if(all, is_warm_up);
  return all;
}

class CourseFile {
 public:
  CourseFile(const Course& course, const fs::path& path)
      : course_(course), name_(to_text(path)), file_(path, kCourseFileFormat, true) {}

  [[nodiscard]] bool is_empty() const {
    return file_.root().size() == (file_.root().contains("format") ? 1U : 0U);
  }

  Assignment read() {
    const toml::table& root = file_.root();
    file_.allow(root,
                {"format", "title", "exercises", "seed", "deadline", "out_of", "weights", "prices",
                 "scale", "late", "extensions", "handed_in", "owners", "files", "adjustments"});
    if (const toml::node* title = root.get("title")) assignment_.title = text(*title, "the title");
    assignment_.exercises = exercises();
    assignment_.names_exercises = root.contains("exercises");
    if (const toml::node* seed = root.get("seed"))
      assignment_.seed =
          static_cast<unsigned>(whole_number(*seed, "seed", std::numeric_limits<unsigned>::max()));
    read_points();
    read_times();
    for (const auto& [student, value] : table("owners"))
      assignment_.owners.push_back({std::string(student.str()), owners(value), source_of(value)});
    for (const auto& [student, value] : table("files")) read_files(student.str(), value);
    for (const toml::table* entry : file_.tables("adjustments")) read_adjustment(*entry);
    return std::move(assignment_);
  }

 private:
  void read_points() {
    for (const auto& [id, weight] : table("weights"))
      assignment_.weights[graded_id(id.str(), weight)] = number(weight, "a weight", kMostPoints);
    for (const auto& [name, price] : table("prices")) {
      if (!can_have_price(name.str()))
        file_.fail(price, fmt::format("`{}` can have no price. Give untidy, undefined, not_done or "
                                      "topic, or the kind or the rule of a finding that has one",
                                      name.str()));
      assignment_.prices.percent[std::string(name.str())] = number(price, "a price", 100);
    }
    if (const toml::node* out_of = file_.root().get("out_of")) {
      assignment_.out_of = number(*out_of, "out_of", kMostPoints);
      if (assignment_.out_of == 0.0) file_.fail(*out_of, "out_of must be more than 0");
    }
    for (const auto& [grade, least] : table("scale"))
      assignment_.scale[clean_text(grade.str())] = number(least, "a percentage", 100);
  }

  void read_times() {
    const toml::table& root = file_.root();
    if (const toml::node* deadline = root.get("deadline")) {
      assignment_.deadline = time(*deadline);
      assignment_.zone = Zone(deadline->as_date_time()->get().offset->minutes);
    }
    if (root.contains("late")) assignment_.late = late_policy();
    for (const char* key : {"late", "extensions", "handed_in"}) {
      if (root.contains(key) && !assignment_.deadline)
        file_.fail(*root.get(key),
                   fmt::format("[{}] needs a `deadline` above the first table", key));
    }
    assignment_.extensions = times("extensions");
    assignment_.handed_in = times("handed_in");
    assignment_.has_handed_in = root.contains("handed_in");
  }

  void read_files(std::string_view student, const toml::node& files) {
    if (!files.is_table()) file_.fail(files, R"(write "STUDENT"."ANSWER FILE" = "FILE HANDED IN")");
    for (const auto& [key, place] : *files.as_table()) {
      const std::string name(key.str());
      if (course_.exercise_with_file(name) == nullptr)
        file_.fail(place, fmt::format("\"{}\" is not the name of an answer file, in quotes", name));
      assignment_.files.push_back(
          {std::string(student), {name, text(place, "a file's name")}, source_of(place)});
    }
  }

  void read_adjustment(const toml::table& entry) {
    file_.allow(entry, {"student", "exercise", "score", "add", "reason"});
    if (entry.contains("score") == entry.contains("add"))
      file_.fail(entry, "an adjustment has either `score` or `add`");
    Adjustment adjustment{.reason = clean_text(trim(file_.text(entry, "reason")))};
    if (adjustment.reason.empty()) file_.fail(entry, "give the reason, which the student will see");
    if (const toml::node* id = entry.get("exercise"))
      adjustment.exercise = graded_id(text(*id, "the id"), *id);
    if (const toml::node* score = entry.get("score"))
      adjustment.score = number(*score, "a score", kMostPoints);
    if (const toml::node* add = entry.get("add"))
      adjustment.add = number(*add, "add", kMostPoints, -kMostPoints);
    assignment_.adjustments.push_back({file_.text(entry, "student"), adjustment, source_of(entry)});
  }

  [[nodiscard]] std::string source_of(const toml::node& node) const {
    return fmt::format("{}:{}", name_, node.source().begin.line);
  }

  [[nodiscard]] const toml::table& table(const char* key) const {
    static const toml::table none;
    const toml::node* node = file_.root().get(key);
    if (node != nullptr && !node->is_table())
      file_.fail(*node, fmt::format("write [{}], and its entries below", key));
    return node != nullptr ? *node->as_table() : none;
  }

  [[nodiscard]] std::string text(const toml::node& node, std::string_view what) const {
    if (!node.is_string()) file_.fail(node, fmt::format("put {} in quotes", what));
    return clean_text(node.as_string()->get());
  }

  [[nodiscard]] double number(const toml::node& node, std::string_view what, double most,
                              double least = 0) const {
    const double value = node.is_number() ? node.value_or(least - 1) : least - 1;
    if (!(value >= least && value <= most))
      file_.fail(node, fmt::format("{} is a number from {:.0f} to {:.0f}", what, least, most));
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
    std::ostringstream written;
    if (value != nullptr && value->get().offset) written << value->get();
    const std::optional<Time> parsed = parse_time(written.str());
    if (!parsed)
      file_.fail(node,
                 "write a time with its zone and without quotes, as in 2027-02-03T23:59:00-05:00");
    return *parsed;
  }

  [[nodiscard]] std::string graded_id(std::string_view id, const toml::node& where) const {
    const std::vector<const Exercise*>& graded = assignment_.exercises;
    if (std::count(graded.begin(), graded.end(), course_.find(std::string(id))) == 0)
      file_.fail(where, fmt::format("\"{}\" is not the id of an exercise that is graded", id));
    return std::string(id);
  }

  [[nodiscard]] std::vector<const Exercise*> exercises() const {
    const toml::node* list = file_.root().get("exercises");
    if (list == nullptr) return graded_by_default(course_);
    if (!list->is_array() || list->as_array()->empty())
      file_.fail(*list, "write a list of ids or chapters, as in " +
                            exercises_line({&course_.exercises.front()}));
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
    file_.allow(late, {"percent_per_day", "grace_minutes", "most_days", "applied_by"});
    LatePolicy policy;
    if (const toml::node* node = late.get("percent_per_day"))
      policy.percent_per_day = number(*node, "percent_per_day", 100);
    if (const toml::node* node = late.get("grace_minutes"))
      policy.grace = std::chrono::minutes(whole_number(*node, "grace_minutes", 1'000'000));
    if (const toml::node* node = late.get("most_days"))
      policy.most_days = static_cast<int>(whole_number(*node, "most_days", 1000));
    if (const toml::node* node = late.get("applied_by")) {
      const std::string who = node->value_or("");
      if (who != "grade" && who != "site") file_.fail(*node, R"(applied_by is "grade" or "site")");
      policy.applied_by =
          who == "site" ? LatePolicy::AppliedBy::site : LatePolicy::AppliedBy::grade;
    }
    return policy;
  }

  [[nodiscard]] std::vector<StudentEntry<Time>> times(const char* key) const {
    std::vector<StudentEntry<Time>> all;
    for (const auto& [student, value] : table(key)) {
      if (value.is_table()) file_.fail(value, "put a name or an id that has a dot in quotes");
      all.push_back({std::string(student.str()), time(value), source_of(value)});
    }
    return all;
  }

  [[nodiscard]] std::vector<std::string> owners(const toml::node& list) const {
    if (!list.is_array()) file_.fail(list, R"(write a list of students, as in ["48213", "48377"])");
    std::vector<std::string> all;
    for (const toml::node& item : *list.as_array()) all.push_back(text(item, "each student"));
    return all;
  }

  const Course& course_;
  std::string name_;
  TomlFile file_;
  Assignment assignment_;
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
  Assignment assignment;
  if (!file.empty()) {
    CourseFile course_file(course, file);
    if (course_file.is_empty() && only.empty())
      throw UsageError(
          fmt::format("{} is empty. Was it saved? It should name the exercises, as in\n    {}",
                      to_text(file), exercises_line({&course.exercises.front()})));
    assignment = course_file.read();
    assignment.from_file = true;
    assignment.in_file = assignment.exercises;
  }
  if (file.empty() || !only.empty()) {
    assignment.exercises = only.empty() ? graded_by_default(course) : course.named(only);
    assignment.names_exercises = !only.empty();
  }
  for (const Exercise* exercise : assignment.exercises) {
    if (course.damaged.contains(exercise->id))
      throw std::runtime_error(course.damaged.at(exercise->id));
  }
  return assignment;
}

void require_outside_programs(const std::vector<const Exercise*>& exercises,
                              const std::vector<std::string>& paths) {
  for (const Exercise* exercise : exercises) {
    for (const std::string& path : paths) {
      if (path.empty() || !exercise->program) continue;
      const std::string inside = to_text(fs::weakly_canonical(fs::absolute(to_path(path)))
                                             .lexically_relative(exercise->task_folder()));
      if (!inside.starts_with('.') && original_name(inside) != "solutions")
        throw UsageError(fmt::format(
            "{} lies in the folder of {}, whose files every answer can read. Move it elsewhere.",
            path, exercise->id));
    }
  }
}

std::string exercises_line(const std::vector<const Exercise*>& exercises) {
  std::vector<std::string> ids;
  ids.reserve(exercises.size());
  for (const Exercise* exercise : exercises) ids.push_back(in_quotes(exercise->id));
  return fmt::format("exercises = [{}]", join(ids, ", "));
}

std::string in_quotes(std::string_view text) {
  const toml::value<std::string> value{std::string(text)};
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace workbook
