#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "author/commands.hpp"
#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "cli/output_files.hpp"

namespace workbook {
namespace {

std::string chapter_for(const Course& course, const std::string& given) {
  if (std::regex_match(given, std::regex("[0-9]{2}-[a-z0-9-]+"))) return given;
  return course.named(given).front()->chapter;
}

int next_number(const Course& course, const std::string& chapter) {
  int last = 0;
  for (const Exercise& exercise : course.exercises) {
    if (exercise.chapter == chapter)
      last = std::max(last, std::atoi(exercise.folder.c_str() + chapter.size() + 1));
  }
  return last + 1;
}

// By their paths in the template's folder.
std::map<std::string, fs::path> places_for_program(const fs::path& templates,
                                                   const fs::path& folder) {
  std::map<std::string, fs::path> places;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(templates)) {
    const fs::path name = entry.path().lexically_relative(templates);
    if (entry.is_regular_file()) places[to_text(name)] = folder / name;
  }
  return places;
}

}  // namespace

int new_exercise(const Course& course, const NewExerciseCall& call) {
  if (call.id.size() > 40 || !std::regex_match(call.id, std::regex("[a-z][a-z0-9]*(_[a-z0-9]+)*")))
    throw UsageError("an id has up to 40 small letters, digits and underscores, as in min_pool");
  if (course.find(call.id) != nullptr)
    throw UsageError(fmt::format("there is an exercise {} already", call.id));
  if (call.chapter.empty() && !call.program) throw UsageError("--chapter is required");
  if (call.program && (course.own_root.empty() || fs::exists(course.own_root / "exercise.toml")))
    throw UsageError(
        "name the folder that is to hold your programs, as in\n"
        "    " +
        launcher() + " --exercises ~/labs author new --program " + call.id);
  Exercise exercise{.id = call.id,
                    .chapter = call.chapter.empty()
                                   ? kProgramsChapter
                                   : chapter_for(course, call.chapter.substr(0, 100)),
                    .root = course.own_root.empty() ? course.root : course.own_root};
  exercise.folder =
      fmt::format("{}/{:02}-{}", exercise.chapter, next_number(course, exercise.chapter), call.id);
  const std::string answer = call.id + (call.host ? ".cpp" : ".cl");

  std::map<std::string, fs::path> places = {
      {"exercise.toml", exercise.task_folder() / "exercise.toml"},
      {"task.md", exercise.task_folder() / "README.md"},
      {"solution", exercise.root / "solutions" / exercise.folder / answer},
      {"check", exercise.checks_folder() / (call.id + "_check.cpp")},
      {"mistakes.toml", exercise.root / "tests/mistakes" / exercise.chapter / (call.id + ".toml")}};
  if (call.host) places["header"] = exercise.task_folder() / (call.id + ".hpp");
  const fs::path templates = course.root / "tools/author/templates" /
                             (call.program ? "program"
                              : call.host  ? "host"
                                           : "kernel");
  if (call.program) {
    const fs::path folder = call.chapter.empty() ? exercise.root / call.id : exercise.task_folder();
    require_new_folder(to_text(folder));
    places = places_for_program(templates, folder);
  }
  for (const auto& [name, place] : places) {
    if (fs::exists(place)) throw UsageError(fmt::format("{} is in the way", short_path(place)));
  }
  for (const auto& [name, place] : places) {
    const std::string text = read_file(templates / name);
    write_file(place, std::regex_replace(std::regex_replace(text, std::regex("@ID@"), call.id),
                                         std::regex("@SUITE@"), exercise.suite()));
    fmt::print("wrote {}\n", short_path(place));
  }
  write_skeletons(load_course(course.root, course.own_root), {call.id});
  fmt::print(
      "It works as it is. Make it your own, and try it with `{} author validate {} --all`.\n",
      launcher(), call.id);
  return 0;
}

}  // namespace workbook
