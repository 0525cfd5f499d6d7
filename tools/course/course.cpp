#include "course/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/answers.hpp"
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
  if (!exercise.program && file.root().contains("program"))
    exercise.program = {.folder = path.parent_path()};
  exercise.title = file.text(file.root(), "title");
  if (file.root().contains("about")) exercise.about = file.texts(file.root(), "about");
  for (const std::string& name : exercise.about) {
    if (can_have_price(name)) continue;
    file.fail(*file.root().get("about"),
              fmt::format("\"{}\" is no kind of finding and no rule that has a price", name));
  }
  if (exercise.program) return read_program(file, exercise);
  exercise.files = file.texts(file.root(), "files");
  for (const std::string& name : exercise.files) {
    if (name != exercise.id + ".cl" && name != exercise.id + ".cpp") {
      file.fail(file.root(), fmt::format("files may name only {0}.cl and {0}.cpp", exercise.id));
    }
  }
  exercise.header_fingerprint = file.root()["header"].value_or("");
  const auto show = file.root()["show"];
  exercise.example = show["example"].value_or("");
  exercise.shows_ids = show["ids"].value_or(false);
  exercise.on_photograph = show["photograph"].value_or(false);
  exercise.on_whole_photograph = show["whole"].value_or(false);
  exercise.animated = show["animation"].value_or(false);
  exercise.has_view = show["view"].value_or(false);
  exercise.optional = file.flag(file.root(), "optional");
  exercise.is_warm_up = file.flag(file.root(), "warm_up");
  exercise.is_advanced = file.flag(file.root(), "advanced");
  exercise.in_sample = file.flag(file.root(), "sample");
  if (file.root().contains("bench")) {
    const toml::table& table = file.table(file.root(), "bench");
    exercise.bench = {plain_name(file, table, file.text(table, "work")),
                      file.flag(table, "default")};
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

void add_exercise(Course& course, Exercise exercise) {
  const fs::path manifest = exercise.task_folder() / "exercise.toml";
  if (const Exercise* first = course.find(exercise.id)) {
    if (first->own == exercise.own) {
      if (exercise.program)
        course.damaged[exercise.id] = fmt::format(
            "{} and {} would both have the id {}. Rename one.", to_text(first->task_folder()),
            to_text(manifest.parent_path()), exercise.id);
      return;
    }
    course.replaced.push_back(first->folder);
    course.damaged.erase(exercise.id);
    std::erase_if(course.exercises, [&](const Exercise& ours) { return ours.id == exercise.id; });
  }
  try {
    read_manifest(manifest, exercise);
  } catch (const std::runtime_error& error) {
    course.damaged[exercise.id] = error.what();
  }
  course.exercises.push_back(std::move(exercise));
}

// An assignment keeps its folder's name, and needs no chapter.
void add_programs(Course& course) {
  for (const fs::path& folder : program_folders_in(course.own_root)) {
    const std::string id = id_for_folder(to_text(folder.filename()));
    if (id.empty())
      throw UsageError(fmt::format("the name of {} needs a Latin letter or a digit, to give an id",
                                   to_text(folder)));
    Exercise exercise{.id = id,
                      .chapter = kProgramsChapter,
                      .folder = fmt::format("{}/{}", kProgramsChapter, id),
                      .root = course.own_root,
                      .own = true,
                      .student_folder = course.student_folder};
    exercise.program = {.folder = folder};
    add_exercise(course, std::move(exercise));
  }
}

// Only a program can have the name of another exercise's file.
void find_namesakes(Course& course) {
  if (std::none_of(course.exercises.begin(), course.exercises.end(),
                   [](const Exercise& exercise) { return exercise.program.has_value(); }))
    return;
  std::map<std::string, std::set<std::string>> ids;
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& name : exercise.files) ids[original_name(name)].insert(exercise.id);
  }
  for (Exercise& exercise : course.exercises) {
    for (const std::string& name : exercise.files) {
      const std::set<std::string>& all = ids.at(original_name(name));
      exercise.namesakes.insert(exercise.namesakes.end(), all.begin(), all.end());
    }
    std::erase(exercise.namesakes, exercise.id);
  }
}

bool has_marks(const Files& solution) {
  return std::any_of(solution.begin(), solution.end(),
                     [](const auto& file) { return contains(file.second, "// SOLUTION"); });
}

// From the first of these places that has it. Students may write a program's file from the start.
std::string first_text_of(std::initializer_list<fs::path> places) {
  const auto* found = std::find_if(places.begin(), places.end(),
                                   [](const fs::path& file) { return fs::is_regular_file(file); });
  return found != places.end() ? read_file(*found) : "";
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
      add_exercise(course, std::move(exercise));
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
    if (exercise->program)
      throw UsageError(fmt::format("{} is for a program, whose cases take `hidden = true` instead",
                                   to_text(file)));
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
  return !program && std::find(files.begin(), files.end(), id + ".cpp") != files.end();
}

bool Exercise::has_kernel() const {
  return !program && std::find(files.begin(), files.end(), id + ".cl") != files.end();
}

std::string Exercise::suite() const {
  std::string name;
  for (std::size_t i = 0; i < id.size(); ++i) {
    const bool starts_word = i == 0 || id[i - 1] == '_';
    if (id[i] != '_') name += starts_word ? static_cast<char>(std::toupper(id[i])) : id[i];
  }
  return name;
}

fs::path Exercise::solution_folder() const {
  for (const char* name : {"solutions", "solution"}) {
    if (program && fs::is_directory(program->folder / name)) return program->folder / name;
  }
  return root / "solutions" / folder;
}

bool Exercise::has_solution() const {
  return fs::exists(solution_folder());
}

bool Exercise::keeps_skeleton() const {
  if (!program || files.empty()) return true;
  return has_solution() ? has_marks(marked_solution())
                        : fs::exists(root / skeleton_copy(files.front()));
}

fs::path Exercise::skeleton_copy(const std::string& file) const {
  return fs::path("skeletons") / folder / to_path(file + ".skeleton");
}

const Exercise* Course::find(const std::string& id) const {
  for (const Exercise& exercise : exercises) {
    if (exercise.id == id) return &exercise;
  }
  return nullptr;
}

const Exercise* Course::exercise_with_file(std::string_view packed_name) const {
  for (const Exercise& exercise : exercises) {
    for (const std::string& name : exercise.files) {
      if (exercise.packed_name(name) == packed_name) return &exercise;
    }
  }
  return nullptr;
}

std::vector<const Exercise*> Course::named(const std::string& name) const {
  if (const Exercise* exercise = find(name)) return {exercise};
  if (const Exercise* exercise = find(id_for_folder(name));
      exercise != nullptr && exercise->program)
    return {exercise};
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
  if (program && !fs::exists(task_folder() / "README.md"))
    return parse_markdown("# " + escape_markdown(title));
  Markdown blocks = parse_markdown(read_file(task_folder() / "README.md"));
  blocks.erase(find_heading(blocks, "Hints"), blocks.end());
  return blocks;
}

std::vector<Markdown> Exercise::hints() const {
  std::vector<Markdown> all;
  if (program && !fs::exists(task_folder() / "README.md")) return all;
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
    const fs::path file = solution_folder() / to_path(name);
    texts[name] = program ? first_text_of({file, task_folder() / to_path(name)}) : read_file(file);
  }
  return texts;
}

Files Exercise::solution() const {
  const Files stored = marked_solution();
  return program && !has_marks(stored) ? stored : transformed(stored, solution_of);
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
  if (has_solution() && keeps_skeleton()) return transformed(marked_solution(), skeleton_of);
  Files texts;
  for (const std::string& name : files) {
    const fs::path copy = root / skeleton_copy(name);
    texts[name] = program ? first_text_of({copy, task_folder() / to_path(name)}) : read_file(copy);
  }
  return texts;
}

Course load_course(const fs::path& root, const fs::path& own_root, const fs::path& student_folder) {
  Course course{.root = root, .own_root = own_root, .student_folder = student_folder};
  add_exercises(course, root, false);
  if (fs::exists(own_root / "chapters") && !own_root.empty()) add_exercises(course, own_root, true);
  if (!own_root.empty()) add_programs(course);
  find_namesakes(course);
  add_hidden_checks(course, root);
  if (!own_root.empty()) add_hidden_checks(course, own_root);
  std::stable_sort(course.exercises.begin(), course.exercises.end(),
                   [](const Exercise& a, const Exercise& b) { return a.folder < b.folder; });
  return course;
}

}  // namespace workbook
