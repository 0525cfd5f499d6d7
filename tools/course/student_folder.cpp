#include "course/student_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "course/answers.hpp"
#include "course/fingerprint.hpp"
#include "course/program_files.hpp"
#include "course/toml_file.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr int kFolderFormat = 1;

// Both are by a path from the student's folder.
using Supplies = std::map<std::string, std::string>;
using Fingerprints = std::map<std::string, std::string>;

// Answers may lie about in chapters/ under any of their names, so none is taken from there.
void add_supplies(const Course& course, const fs::path& root, const char* part, Supplies& all) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / part, absent)) {
    const std::string path = to_text(entry.path().lexically_relative(root));
    const std::string name = original_name(to_text(entry.path().filename()));
    const bool answer = course.find(name.substr(0, name.find('.'))) != nullptr &&
                        (contains(name, ".cl") || contains(name, ".cpp"));
    const bool replaced =
        root == course.root &&
        std::any_of(course.replaced.begin(), course.replaced.end(), [&](const std::string& folder) {
          return path.starts_with("chapters/" + folder + "/");
        });
    const bool of_program =
        std::any_of(course.exercises.begin(), course.exercises.end(), [&](const Exercise& one) {
          return one.program && path.starts_with("chapters/" + one.folder + "/");
        });
    if (entry.is_regular_file() && !answer && !replaced && !of_program && !contains(path, "/.") &&
        name != "exercise.toml" && !path.starts_with("docs/book/"))
      all[path] = read_file(entry.path());
  }
}

Supplies supplies_of(const Course& course) {
  Supplies all;
  if (!course.own_root.empty()) add_supplies(course, course.own_root, "chapters", all);
  for (const char* part : {"chapters", "docs", "common/ocl"})
    add_supplies(course, course.root, part, all);
  if (const fs::path settings = course.root / ".vscode/settings.json"; fs::exists(settings))
    all[".vscode/settings.json"] = read_file(settings);
  for (const Exercise& exercise : course.exercises) {
    for (const auto& [name, skeleton] : exercise.skeleton())
      all[fmt::format("chapters/{}/{}", exercise.folder, name)] = skeleton;
    if (!exercise.program || course.damaged.contains(exercise.id)) continue;
    for (const std::string& name : GivenFiles(exercise).for_students()) {
      if (!name.ends_with('/'))
        all[normal_path(fmt::format("chapters/{}/{}", exercise.folder, name))] =
            read_file(exercise.task_folder() / to_path(name));
    }
  }
  return all;
}

Fingerprints read_mark(const fs::path& folder) {
  Fingerprints given;
  if (!fs::exists(folder / kFolderMark)) return given;
  const TomlFile file(folder / kFolderMark, kFolderFormat);
  for (const auto& [key, value] : file.table(file.root(), "given")) {
    const fs::path path = to_path(key.str());
    if (path.has_root_path() || std::find(path.begin(), path.end(), "..") != path.end())
      file.fail(value, "this path leads out of the folder");
    given[std::string(key.str())] = value.value_or("");
  }
  return given;
}

void write_mark(const fs::path& folder, const Fingerprints& given) {
  toml::table table;
  for (const auto& [path, fingerprint] : given) table.insert(path, fingerprint);
  std::ostringstream text;
  text
      << "# The workbook finds your folder by this file, and knows from it what you have changed.\n"
      << "format = " << kFolderFormat << "\n\n[given]\n"
      << table << '\n';
  replace_file(folder / kFolderMark, text.str());
}

// The places of skeletons whose answer lies elsewhere, as after an exercise has got a new number.
std::set<std::string> places_answered_elsewhere(const Course& course) {
  std::set<std::string> places;
  if (!fs::exists(course.work_chapters())) return places;
  const AnswerFinder finder(course.work_chapters());
  for (const Exercise& exercise : course.exercises) {
    if (exercise.program) continue;  // Its files are taken only from its own folder.
    for (const auto& [name, path] : finder.find(exercise).paths) {
      if (path != exercise.work_folder() / name)
        places.insert(fmt::format("chapters/{}/{}", exercise.folder, name));
    }
  }
  return places;
}

}  // namespace

fs::path student_folder_around(const fs::path& place) {
  for (fs::path folder = place;; folder = folder.parent_path()) {
    std::error_code unreadable;
    if (fs::is_regular_file(folder / kFolderMark, unreadable)) return folder;
    if (!folder.has_relative_path()) return {};
  }
}

std::string repair_folder_mark(const fs::path& folder) {
  try {
    read_mark(folder);
    return "";
  } catch (const LaterFormat& error) {
    throw std::runtime_error(
        fmt::format("{}\nA newer workbook has made this folder. Install that one.", error.what()));
  } catch (const std::runtime_error& error) {
    write_mark(folder, {});
    return error.what();
  }
}

std::size_t supply_student_folder(const Course& course, Missing missing) {
  const fs::path& folder = course.student_folder;
  Fingerprints given = read_mark(folder);
  const Supplies supplies = supplies_of(course);
  Fingerprints now;
  for (const auto& [path, bytes] : supplies) now[path] = fingerprint_of(bytes);
  if (now == given && missing == Missing::stay_away) return 0;
  if (given.empty()) write_mark(folder, given);  // From here on, an interrupted call resumes.

  const auto untouched = [&](const std::string& path) {
    const fs::path file = folder / to_path(path);
    return fs::is_regular_file(fs::symlink_status(file)) &&
           fingerprint_of(read_file(file)) == given[path];
  };
  for (const auto& entry : Fingerprints(given)) {
    if (!supplies.contains(entry.first) && untouched(entry.first))
      fs::remove(folder / to_path(entry.first));
  }
  const std::set<std::string> answered = places_answered_elsewhere(course);
  std::size_t written = 0;
  for (const auto& [path, bytes] : supplies) {
    const bool renewed = given[path] != now[path];
    const bool due = fs::exists(fs::symlink_status(folder / to_path(path)))
                         ? renewed && untouched(path)
                         : (renewed || missing == Missing::come_back) && !answered.contains(path);
    if (!due) continue;
    replace_file(folder / to_path(path), bytes);
    ++written;
  }
  write_mark(folder, now);
  return written;
}

}  // namespace workbook
