#include "course/program_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "text/text.hpp"

namespace workbook {
namespace {

// docs/instructor/programs.md states these.
constexpr std::size_t kMostGivenFiles = 10'000;
constexpr std::uintmax_t kMostGivenBytes = 1ULL << 30;

using NamedPaths = std::set<std::string, std::less<>>;

void add_paths(NamedPaths& all, const std::vector<std::string>& more) {
  all.insert(more.begin(), more.end());
}

NamedPaths read_by_run(const ProgramCase& one) {
  NamedPaths paths{one.input};
  add_paths(paths, paths_in_command(one.run));
  add_paths(paths, one.data);
  return paths;
}

NamedPaths read_by_judge(const ProgramCase& one) {
  NamedPaths paths{one.expected};
  add_paths(paths, paths_in_command(one.checker));
  return paths;
}

// The length of the longest of the paths that is the file or a folder around it, or 0. Where two
// commands name a file, the more exact one decides.
std::size_t exactness(std::string_view file, const NamedPaths& paths) {
  while (!file.empty() && !paths.contains(file))
    file = file.substr(0, contains(file, "/") ? file.rfind('/') : 0);
  return file.size();
}

// What the instructor's own build has left may hold their answer.
bool is_left_from_a_build(const fs::path& file, bool starts_a_command) {
  if (starts_a_command) return read_file(file).starts_with("\177ELF");
  const auto has_source = [&](const char* ending) {
    return fs::exists(fs::path(file).replace_extension(ending));
  };
  return file.extension() == ".o" && (has_source(".c") || has_source(".cpp") || has_source(".cc"));
}

bool is_no_part_of_a_task(const fs::path& entry) {
  const std::string name = to_text(entry.filename());
  if (name.starts_with('.') || name.ends_with('~') || contains(name, ".backup-")) return true;
  if (!fs::is_directory(entry)) return !fs::is_regular_file(entry) || name == "exercise.toml";
  // The last two are the results of `grade`, and a hand-out.
  return name == "solutions" || name == "solution" || fs::exists(entry / "store/format") ||
         fs::exists(entry / "workbook.cmd");
}

}  // namespace

std::string normal_path(std::string_view path) {
  std::string normal = to_text(to_path(path).lexically_normal());
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal == "." ? "" : normal;
}

std::vector<std::string> paths_in_command(std::string_view command) {
  std::vector<std::string> paths;
  std::string word;
  const auto end_word = [&] {
    if (const std::size_t pattern = word.find_first_of("*?["); pattern != std::string::npos)
      word.resize(word.rfind('/', pattern) + 1);
    if (std::string path = normal_path(std::exchange(word, "")); !path.empty())
      paths.push_back(std::move(path));
  };
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else if (c == '\\' && quote == 0 && i + 1 < command.size()) {
      word += command[++i];
    } else if (quote == 0 && contains(" \t\r\n;&|<>()`=,", {&c, 1})) {
      end_word();
    } else {
      word += c;
    }
  }
  end_word();
  return paths;
}

GivenFiles::GivenFiles(const Exercise& exercise) : program_(*exercise.program) {
  std::set<std::string> left_out(exercise.files.begin(), exercise.files.end());
  NamedPaths by_build;
  add_paths(by_build, paths_in_command(program_.build));
  NamedPaths by_public = by_build;
  NamedPaths by_hidden;
  NamedPaths by_judges;
  NamedPaths programs;
  for (const ProgramCase& one : program_.cases) {
    (one.hidden ? by_hidden : by_public).merge(read_by_run(one));
    (one.hidden ? by_hidden : by_public).merge(read_by_judge(one));
    by_judges.merge(read_by_judge(one));
    left_out.insert(one.outputs.begin(), one.outputs.end());
    const std::vector<std::string> words = paths_in_command(one.run);
    if (!words.empty() && !program_.build.empty()) programs.insert(words.front());
  }
  list("", left_out);
  std::erase_if(uses_, [&](const auto& entry) {
    return is_left_from_a_build(program_.folder / to_path(entry.first),
                                programs.contains(entry.first));
  });
  for (auto& [name, use] : uses_) {
    use.hidden = exactness(name, by_hidden) > exactness(name, by_public);
    if (exactness(name, by_judges) > exactness(name, by_build))
      use.secrecy = exactness(name, by_judges);
  }
  for (const std::string& folder : program_.shared) list(folder + "/", {});
}

void GivenFiles::list(const std::string& folder, const std::set<std::string>& left_out) {
  const std::size_t before = uses_.size();
  for (const fs::path& entry : fs::directory_iterator(program_.folder / to_path(folder))) {
    const std::string name = folder + to_text(entry.filename());
    if (left_out.contains(name) || is_no_part_of_a_task(entry)) continue;
    if (fs::is_directory(entry)) {
      list(name + "/", left_out);
      continue;
    }
    uses_[name] = {};
    bytes_ += fs::file_size(entry);
    if (uses_.size() > kMostGivenFiles || bytes_ > kMostGivenBytes)
      throw std::runtime_error(fmt::format("{} may have {} files, of {} GiB in all",
                                           to_text(program_.folder), kMostGivenFiles,
                                           kMostGivenBytes >> 30));
  }
  if (uses_.size() == before && !folder.empty()) uses_[folder] = {};
}

GivenFiles::Names GivenFiles::those(
    const std::function<bool(const std::string&, const Use&)>& fits) const {
  Names names;
  for (const auto& [name, use] : uses_) {
    if (fits(name, use)) names.push_back(name);
  }
  return names;
}

GivenFiles::Names GivenFiles::all() const {
  return those([](const std::string&, const Use&) { return true; });
}

GivenFiles::Names GivenFiles::for_students() const {
  return those([](const std::string&, const Use& use) { return !use.hidden; });
}

GivenFiles::Names GivenFiles::for_build() const {
  return those([](const std::string&, const Use& use) { return !use.hidden && use.secrecy == 0; });
}

GivenFiles::Names GivenFiles::for_case(const ProgramCase& one) const {
  const NamedPaths paths = read_by_run(one);
  return those([&](const std::string& name, const Use& use) {
    return (use.hidden ? one.hidden : use.secrecy > 0) && name != one.expected &&
           exactness(name, paths) >= std::max<std::size_t>(use.secrecy, 1);
  });
}

GivenFiles::Names GivenFiles::for_checker(const ProgramCase& one) const {
  NamedPaths paths = read_by_run(one);
  paths.merge(read_by_judge(one));
  return those([&](const std::string& name, const Use& use) {
    return !use.hidden || (one.hidden && exactness(name, paths) > 0);
  });
}

void GivenFiles::copy(const Names& names, const fs::path& folder) const {
  fs::create_directories(folder);
  for (const std::string& name : names) {
    const fs::path copy = (folder / to_path(name)).lexically_normal();
    fs::create_directories(copy.parent_path());
    if (name.ends_with('/')) continue;
    fs::copy_file(program_.folder / to_path(name), copy, fs::copy_options::overwrite_existing);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  }
}

}  // namespace workbook
