#include "course/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/skeleton.hpp"
#include "course/toml_file.hpp"
#include "text/text.hpp"
#include "verdict/score.hpp"

namespace workbook {
namespace {

constexpr int kExerciseFormat = 1;

// "pooling" for "06-pooling".
std::string without_number(const std::string& name) {
  return name.substr(name.find('-') + 1);
}

std::set<fs::path> folders_in(const fs::path& parent) {
  std::set<fs::path> folders;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    if (entry.is_directory()) folders.insert(entry.path());
  }
  return folders;
}

// A key that may be left out.
bool flag_in(const TomlFile& file, const toml::table& table, std::string_view key) {
  const toml::node* value = table.get(key);
  if (value != nullptr && !value->is_boolean())
    file.fail(*value, fmt::format("`{}` must be true or false", key));
  return value != nullptr && value->value_or(false);
}

// Such a name is safe in a path and on a command line.
std::string plain_name(const TomlFile& file, const toml::node& where, std::string name) {
  if (name.empty() || name.starts_with('-') || name.starts_with('.') ||
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.+-") !=
          std::string::npos)
    file.fail(where, fmt::format("\"{}\" must be a name of letters, digits, - and _", name));
  return name;
}

DataSet read_data_set(const TomlFile& file, const toml::table& table) {
  DataSet data{file.text(table, "name"), file.text(table, "folder"), file.texts(table, "files"),
               plain_name(file, table, file.text(table, "package")), file.text(table, "source")};
  for (std::string& name : data.files) name = plain_name(file, table, name);
  return data;
}

ExerciseCommand read_command(const TomlFile& file, const toml::table& table) {
  ExerciseCommand command{plain_name(file, table, file.text(table, "name")),
                          file.text(table, "help"), file.text(table, "success")};
  if (table.contains("data")) command.data = read_data_set(file, file.table(table, "data"));
  if (!table.contains("options")) return command;
  const toml::table& options = file.table(table, "options");
  for (const auto& [key, help] : options) {
    const std::string name = plain_name(file, help, std::string(key.str()));
    if (std::set<std::string>{"answers", "data", "device", "exercises", "help"}.contains(name))
      file.fail(help, fmt::format("--{} is one of the workbook's own options", name));
    command.options[name] = file.text(options, name);
  }
  return command;
}

// The table [checks], in the order of its lines.
std::vector<CheckResult> read_checks(const TomlFile& file) {
  std::multimap<unsigned, CheckResult> by_line;
  for (const auto& [name, weight] : file.table(file.root(), "checks")) {
    if (weight.value_or(0) <= 0) file.fail(weight, "a weight is a whole number above 0");
    by_line.insert({weight.source().begin.line, {std::string(name.str()), weight.value_or(0)}});
  }
  std::vector<CheckResult> checks;
  checks.reserve(by_line.size());
  for (const auto& [line, check] : by_line) checks.push_back(check);
  return checks;
}

void read_manifest(const fs::path& path, Exercise& exercise) {
  const TomlFile file(path, kExerciseFormat);
  exercise.title = file.text(file.root(), "title");
  exercise.files = file.texts(file.root(), "files");
  for (const std::string& name : exercise.files) {
    if (name != exercise.id + ".cl" && name != exercise.id + ".cpp") {
      file.fail(file.root(), fmt::format("files may name only {0}.cl and {0}.cpp", exercise.id));
    }
  }
  exercise.header_fingerprint = file.root()["header"].value_or("");
  if (file.root().contains("about")) exercise.about = file.texts(file.root(), "about");
  for (const std::string& name : exercise.about) {
    if (can_have_price(name)) continue;
    file.fail(*file.root().get("about"),
              fmt::format("\"{}\" is no kind of finding and no rule that has a price", name));
  }
  const auto show = file.root()["show"];
  exercise.example = show["example"].value_or("");
  exercise.shows_ids = show["ids"].value_or(false);
  exercise.on_photograph = show["photograph"].value_or(false);
  exercise.on_whole_photograph = show["whole"].value_or(false);
  exercise.animated = show["animation"].value_or(false);
  exercise.has_view = show["view"].value_or(false);
  exercise.optional = flag_in(file, file.root(), "optional");
  exercise.is_warm_up = flag_in(file, file.root(), "warm_up");
  exercise.in_sample = flag_in(file, file.root(), "sample");
  if (file.root().contains("bench")) {
    const toml::table& table = file.table(file.root(), "bench");
    exercise.bench = {plain_name(file, table, file.text(table, "work")),
                      flag_in(file, table, "default")};
  }
  if (file.root().contains("command"))
    exercise.command = read_command(file, file.table(file.root(), "command"));
  if (file.root().contains("library")) {
    const toml::table& table = file.table(file.root(), "library");
    exercise.library = {file.text(table, "name"), file.text(table, "packages"),
                        file.text(table, "include"), file.text(table, "header"),
                        file.texts(table, "link")};
  }
  exercise.checks = read_checks(file);
  if (exercise.files.empty() || exercise.checks.empty()) {
    file.fail(file.root(), "an exercise needs at least one file and one check");
  }
}

bool names_chapter(const std::string& name, const std::string& chapter) {
  const std::string number = chapter.substr(0, chapter.find('-'));
  return name == chapter || name == without_number(chapter) || name == number ||
         "0" + name == number;
}

std::string nearest_name(const Course& course, const std::string& name) {
  const std::string typed = lower_case(name.substr(0, 100));
  std::pair<std::size_t, std::string> best{std::string::npos, ""};
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& known : {exercise.id, without_number(exercise.chapter)}) {
      const bool is_start = typed.size() > 2 && known.starts_with(typed);
      const std::size_t distance = is_start ? 1 : edit_distance(typed, known);
      if (distance < best.first) best = {distance, known};
    }
  }
  return best.second;
}

Files transformed(Files files, std::string (*transform)(std::string_view)) {
  for (auto& [name, text] : files) {
    try {
      text = transform(text);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(fmt::format("the solution {}: {}", name, error.what()));
    }
  }
  return files;
}

void add_exercises(Course& course, const fs::path& root, bool own) {
  for (const fs::path& chapter : folders_in(root / "chapters")) {
    for (const fs::path& folder : folders_in(chapter)) {
      const std::string name = to_text(folder.filename());
      // A student's copy of a folder, such as "01-max_pool (copy)", is no exercise.
      const bool plain =
          name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
      if (!plain || !fs::exists(folder / "exercise.toml")) continue;
      Exercise exercise{.id = without_number(name),
                        .chapter = to_text(chapter.filename()),
                        .root = root,
                        .own = own,
                        .student_folder = course.student_folder};
      exercise.folder = exercise.chapter + "/" + name;
      if (const Exercise* first = course.find(exercise.id)) {
        if (first->own == own) continue;
        course.replaced.push_back(first->folder);
        course.damaged.erase(exercise.id);
        std::erase_if(course.exercises,
                      [&](const Exercise& ours) { return ours.id == exercise.id; });
      }
      try {
        read_manifest(folder / "exercise.toml", exercise);
      } catch (const std::runtime_error& error) {
        course.damaged[exercise.id] = error.what();
      }
      course.exercises.push_back(std::move(exercise));
    }
  }
}

void read_hidden_checks(const fs::path& manifest, Exercise& exercise) {
  const TomlFile file(manifest, kExerciseFormat);
  for (const auto& [key, value] : file.root()) {
    if (key.str() != "format" && key.str() != "checks")
      file.fail(value,
                fmt::format("`{}` is no key of this file, which has only [checks]", key.str()));
  }
  for (CheckResult& check : read_checks(file)) {
    if (std::any_of(exercise.checks.begin(), exercise.checks.end(),
                    [&](const CheckResult& other) { return other.name == check.name; }))
      file.fail(*file.table(file.root(), "checks").get(check.name),
                fmt::format("{} has a check {} already", exercise.id, check.name));
    check.hidden = true;
    exercise.checks.push_back(std::move(check));
  }
  exercise.hidden_folder = manifest.parent_path();
}

// A mistake here stops every command. Otherwise a class could be graded without these checks.
void add_hidden_checks(Course& course, const fs::path& root) {
  constexpr std::string_view kSourceEnding = "_check.cpp";
  const fs::path folder = root / kHiddenFolder;
  if (!fs::is_directory(folder)) return;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    const std::string name = to_text(file.filename());
    const bool is_source = name.ends_with(kSourceEnding);
    if (name.starts_with('.') || (!is_source && file.extension() != ".toml")) continue;
    const std::string id =
        is_source ? name.substr(0, name.size() - kSourceEnding.size()) : to_text(file.stem());
    const auto exercise = std::find_if(course.exercises.begin(), course.exercises.end(),
                                       [&](const Exercise& one) { return one.id == id; });
    if (exercise == course.exercises.end())
      throw UsageError(fmt::format("{} is named after no exercise. Did you mean {}?", to_text(file),
                                   nearest_name(course, id)));
    const fs::path partner =
        folder / to_path(id + std::string(is_source ? ".toml" : kSourceEnding));
    // In an autograder, the exercise's own check file includes the code.
    if (!fs::exists(partner) && (is_source || root != course.root))
      throw UsageError(
          fmt::format("{} needs {} beside it", to_text(file), to_text(partner.filename())));
    if (is_source) {
      exercise->hidden_source = file;
    } else {
      read_hidden_checks(file, *exercise);
    }
  }
}

}  // namespace

bool Exercise::has_hidden_checks() const {
  return std::any_of(checks.begin(), checks.end(),
                     [](const CheckResult& check) { return check.hidden; });
}

bool Exercise::has_host_code() const {
  return std::find(files.begin(), files.end(), id + ".cpp") != files.end();
}

bool Exercise::has_kernel() const {
  return std::find(files.begin(), files.end(), id + ".cl") != files.end();
}

std::string Exercise::suite() const {
  std::string name;
  for (std::size_t i = 0; i < id.size(); ++i) {
    const bool starts_word = i == 0 || id[i - 1] == '_';
    if (id[i] != '_') name += starts_word ? static_cast<char>(std::toupper(id[i])) : id[i];
  }
  return name;
}

bool Exercise::has_solution() const {
  return fs::exists(root / "solutions" / folder);
}

fs::path Exercise::skeleton_copy(const std::string& file) const {
  return fs::path("skeletons") / folder / (file + ".skeleton");
}

const Exercise* Course::find(const std::string& id) const {
  for (const Exercise& exercise : exercises) {
    if (exercise.id == id) return &exercise;
  }
  return nullptr;
}

std::vector<const Exercise*> Course::named(const std::string& name) const {
  if (const Exercise* exercise = find(name)) return {exercise};
  std::vector<const Exercise*> found;
  for (const Exercise& exercise : exercises) {
    if (names_chapter(name, exercise.chapter)) found.push_back(&exercise);
  }
  if (!found.empty()) return found;
  const bool number = name.find_first_not_of("0123456789") == std::string::npos;
  throw UsageError(
      number ? fmt::format("there is no chapter \"{}\". `workbook list` shows them.", name)
             : fmt::format("there is no exercise or chapter named \"{}\". Did you mean {}?", name,
                           nearest_name(*this, name)));
}

std::vector<const Exercise*> Course::named(const std::vector<std::string>& names) const {
  std::set<const Exercise*> chosen;
  for (const std::string& name : names) {
    for (const Exercise* exercise : named(name)) chosen.insert(exercise);
  }
  for (const Exercise& exercise : exercises) {
    if (names.empty()) chosen.insert(&exercise);
  }
  return {chosen.begin(), chosen.end()};
}

Markdown Exercise::task() const {
  Markdown blocks = parse_markdown(read_file(task_folder() / "README.md"));
  blocks.erase(find_heading(blocks, "Hints"), blocks.end());
  return blocks;
}

std::vector<Markdown> Exercise::hints() const {
  std::vector<Markdown> all;
  bool inside = false;
  for (MarkdownNode& block : parse_markdown(read_file(task_folder() / "README.md"))) {
    if (block.type == MarkdownType::summary) {
      inside = true;
      all.emplace_back();
    } else if (block.type == MarkdownType::tag && block.text == "</details>") {
      inside = false;
    } else if (inside) {
      all.back().push_back(std::move(block));
    }
  }
  return all;
}

Files Exercise::marked_solution() const {
  if (!has_solution())
    throw UsageError(fmt::format("this copy of the workbook has no solution of {}", id));
  Files texts;
  for (const std::string& name : files) {
    texts[name] = read_file(root / "solutions" / folder / name);
  }
  return texts;
}

Files Exercise::solution() const {
  return transformed(marked_solution(), solution_of);
}

std::map<std::string, Files> Exercise::rungs() const {
  std::map<std::string, Files> all;
  if (!fs::is_directory(rungs_folder())) return all;
  for (const fs::path& file : fs::directory_iterator(rungs_folder())) {
    const std::string name = id + to_text(file.extension());
    if (std::find(files.begin(), files.end(), name) == files.end()) continue;
    all.try_emplace(to_text(file.stem()), solution()).first->second[name] = read_file(file);
  }
  return all;
}

Files Exercise::skeleton() const {
  if (has_solution()) return transformed(marked_solution(), skeleton_of);
  Files texts;
  for (const std::string& name : files) texts[name] = read_file(root / skeleton_copy(name));
  return texts;
}

Course load_course(const fs::path& root, const fs::path& own_root, const fs::path& student_folder) {
  Course course{.root = root, .own_root = own_root, .student_folder = student_folder};
  add_exercises(course, root, false);
  if (fs::exists(own_root / "chapters") && !own_root.empty()) add_exercises(course, own_root, true);
  add_hidden_checks(course, root);
  if (!own_root.empty()) add_hidden_checks(course, own_root);
  std::stable_sort(course.exercises.begin(), course.exercises.end(),
                   [](const Exercise& a, const Exercise& b) { return a.folder < b.folder; });
  return course;
}

}  // namespace workbook
