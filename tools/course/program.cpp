#include "course/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <tuple>
#include <utility>

#include "course/course.hpp"
#include "course/program_files.hpp"
#include "course/toml_file.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// docs/instructor/programs.md states these.
constexpr std::size_t kMostCases = 200;
constexpr double kMostCaseSeconds = 3600;
constexpr double kMostCaseWeight = 1'000'000;

std::string top_folder_of(const std::string& path) {
  return path.substr(0, path.find('/') + 1);
}

class ProgramReader {
 public:
  ProgramReader(const TomlFile& file, Exercise& exercise)
      : file_(file), exercise_(exercise), program_(*exercise.program) {}

  void read() {
    file_.allow(file_.root(), {"format", "title", "about", "program"});
    const toml::table& table = file_.table(file_.root(), "program");
    file_.allow(table, {"files", "build", "build_time_limit", "as_gpu", "shared", "case"});
    read_files(table);
    if (table.contains("build")) program_.build = command(table, "build");
    program_.build_seconds = number(table, "build_time_limit", 0.1, kMostCaseSeconds);
    program_.as_gpu = file_.flag(table, "as_gpu");
    if (table.contains("shared")) read_shared(table);
    const toml::node* cases = table.get("case");
    if (cases == nullptr || !cases->is_array_of_tables())
      file_.fail(cases != nullptr ? *cases : table,
                 "a program needs at least one [[program.case]], with a `name` and a `run`");
    for (const toml::node& one : *cases->as_array()) read_case(*one.as_table());
  }

 private:
  [[nodiscard]] bool has(const std::string& path) const {
    std::error_code absent;
    return fs::exists(program_.folder / to_path(path), absent);
  }

  [[nodiscard]] std::string command(const toml::table& table, std::string_view key) const {
    std::string text = file_.text(table, key);
    if (trim(text).empty()) file_.fail(*table.get(key), fmt::format("`{}` is empty", key));
    return text;
  }

  // 0 if the key is left out.
  [[nodiscard]] double number(const toml::table& table, std::string_view key, double least,
                              double most) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) return 0;
    const double value = node->is_number() ? node->value_or(-1.0) : -1;
    if (!(value >= least && value <= most))
      file_.fail(*node, fmt::format("`{}` is a number from {} to {:.0f}", key, least, most));
    return value;
  }

  // One path or a list of them; none if the key is left out.
  [[nodiscard]] std::vector<std::string> paths(const toml::table& table,
                                               std::string_view key) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) return {};
    std::vector<std::string> all =
        node->is_array() ? file_.texts(table, key) : std::vector{file_.text(table, key)};
    for (std::string& path : all) {
      const std::string written = std::exchange(path, normal_path(path));
      if (path.empty() || path.starts_with('.') || to_path(path).has_root_path() ||
          contains(path, "/.") || contains(path, "\n"))
        file_.fail(*node, fmt::format("\"{}\" must be a path inside the task's folder, in which "
                                      "no name starts with a dot",
                                      written));
    }
    return all;
  }

  [[noreturn]] void missing(const toml::node& where, const std::string& path,
                            std::string_view advice = "") const {
    file_.fail(where,
               fmt::format("there is no file {} in {}{}", path, to_text(program_.folder), advice));
  }

  [[nodiscard]] std::string given_file(const toml::table& table, std::string_view key) const {
    if (!table.contains(key)) return "";
    std::ignore = file_.text(table, key);
    std::string path = paths(table, key).front();
    if (!has(path) || fs::is_directory(program_.folder / to_path(path)))
      missing(*table.get(key), path);
    return path;
  }

  void read_files(const toml::table& table) {
    const std::vector<std::string> files = paths(table, "files");
    if (files.empty()) file_.fail(table, "`files` must list the files that a student hands in");
    const toml::node& where = *table.get("files");
    const auto is_known = [&](const std::string& name) {
      return has(name) || fs::exists(exercise_.solution_folder() / to_path(name)) ||
             fs::exists(exercise_.root / exercise_.skeleton_copy(name));
    };
    // Students may also start from nothing.
    const bool has_skeleton = std::any_of(files.begin(), files.end(), is_known);
    for (const std::string& name : files) {
      if (has_skeleton && !is_known(name))
        missing(where, name, ". If students write it from the start, add an empty one");
      if (fs::is_directory(program_.folder / to_path(name)) || name == "exercise.toml")
        file_.fail(where, fmt::format("{} cannot be handed in. Name each source file", name));
      if (std::count(files.begin(), files.end(), name) > 1)
        file_.fail(where, fmt::format("`files` has {} twice", name));
    }
    exercise_.files = files;
  }

  void read_shared(const toml::table& table) {
    for (const std::string& written : file_.texts(table, "shared")) {
      const std::string path = normal_path(written);
      if (!path.starts_with("../") || path.find('/', 3) != std::string::npos || path[3] == '.' ||
          path == "../" + exercise_.id)
        file_.fail(*table.get("shared"),
                   "`shared` lists other folders beside the task's own, such as \"../helpers\"");
      if (!fs::is_directory(program_.folder / to_path(path)))
        file_.fail(*table.get("shared"), fmt::format("there is no folder {}", path));
      program_.shared.push_back(path);
    }
  }

  void read_case(const toml::table& table) {
    file_.allow(table, {"name", "run", "expected", "output", "tolerance", "checker", "stdin",
                        "data", "weight", "time_limit", "hidden"});
    ProgramCase one{.name = command(table, "name"),
                    .hidden = file_.flag(table, "hidden"),
                    .run = command(table, "run"),
                    .input = given_file(table, "stdin"),
                    .data = paths(table, "data"),
                    .outputs = paths(table, "output"),
                    .expected = given_file(table, "expected"),
                    .checker = table.contains("checker") ? command(table, "checker") : "",
                    .tolerance = number(table, "tolerance", 0, 1e9),
                    .seconds = number(table, "time_limit", 0.1, kMostCaseSeconds)};
    if (program_.cases.size() == kMostCases)
      file_.fail(table, fmt::format("a program may have {} cases", kMostCases));
    for (const ProgramCase& other : program_.cases) {
      if (other.name == one.name)
        file_.fail(*table.get("name"), fmt::format("two cases have the name \"{}\"", one.name));
    }
    check_outputs(table, one);
    check_inputs(table, one);
    const toml::node* weight = table.get("weight");
    if (weight != nullptr && !weight->is_integer())
      file_.fail(*weight, "a weight is a whole number above 0");
    exercise_.checks.push_back(
        {.name = one.name,
         .weight = std::max(1, static_cast<int>(number(table, "weight", 1, kMostCaseWeight))),
         .hidden = one.hidden});
    program_.cases.push_back(std::move(one));
  }

  void check_outputs(const toml::table& table, const ProgramCase& one) const {
    if (one.outputs.size() > 1 && !one.expected.empty() && one.checker.empty())
      file_.fail(*table.get("output"), "only a `checker` can judge several output files");
    if (table.contains("tolerance") && (one.expected.empty() || !one.checker.empty()))
      file_.fail(*table.get("tolerance"), "`tolerance` needs `expected`, and no `checker`");
    for (const std::string& output : one.outputs) {
      if (output == one.expected || output == one.input ||
          std::count(exercise_.files.begin(), exercise_.files.end(), output) > 0)
        file_.fail(*table.get("output"),
                   fmt::format("{} is a file of the task. Give the output another name", output));
    }
  }

  void check_inputs(const toml::table& table, const ProgramCase& one) const {
    for (const std::string& path : one.data) {
      if (!has(path)) missing(*table.get("data"), path);
    }
    const std::vector<std::string> words = paths_in_command(one.run);
    if (std::count(words.begin(), words.end(), "cd") > 0) return;  // Its paths start elsewhere.
    for (const std::string& word : words) {
      if (word == one.expected)
        file_.fail(*table.get("run"),
                   fmt::format("the program does not get its expected output, {}. If it needs "
                               "that argument, name another file of the same form",
                               word));
      // Any other word may be an option, or something that the build or the program makes.
      const bool is_among_data = contains(word, "/") && !one.expected.empty() &&
                                 top_folder_of(word) == top_folder_of(one.expected);
      if (is_among_data && word != words.front() && !has(word) && !contains(word, "$") &&
          std::count(one.outputs.begin(), one.outputs.end(), word) == 0)
        missing(*table.get("run"), word, ". If the program writes it, name it under `output`");
    }
  }

  const TomlFile& file_;
  Exercise& exercise_;
  ProgramTask& program_;
};

}  // namespace

bool ProgramTask::is_marked_by_hand() const {
  return std::none_of(cases.begin(), cases.end(),
                      [](const ProgramCase& one) { return one.judges_output(); });
}

std::string id_for_folder(std::string_view name) {
  const std::size_t number_end = name.find_first_not_of("0123456789");
  if (number_end > 0 && number_end < name.size() - 1 && name[number_end] == '-')
    name.remove_prefix(number_end + 1);
  std::string id;
  for (const char c : lower_case(name)) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    if (is_plain || (!id.empty() && id.back() != '_')) id += is_plain ? c : '_';
  }
  if (id.ends_with('_')) id.pop_back();
  return id;
}

std::set<fs::path> program_folders_in(const fs::path& root) {
  std::error_code absent;
  if (fs::exists(root / "exercise.toml", absent)) return {root};
  std::set<fs::path> folders;
  for (const fs::path& folder : fs::directory_iterator(root, absent)) {
    if (fs::exists(folder / "exercise.toml", absent)) folders.insert(folder);
  }
  return folders;
}

void read_program(const TomlFile& file, Exercise& exercise) {
  ProgramReader(file, exercise).read();
}

std::string public_manifest(const ProgramTask& program) {
  toml::table root = toml::parse(read_file(program.folder / "exercise.toml"));
  toml::array& cases = *root["program"]["case"].as_array();
  for (auto one = cases.begin(); one != cases.end();)
    one = (*one->as_table())["hidden"].value_or(false) ? cases.erase(one) : one + 1;
  std::ostringstream text;
  text << toml::toml_formatter(root, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

}  // namespace workbook
