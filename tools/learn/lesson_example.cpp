// Building and running one of the lessons' example programs.
#include <fmt/format.h>

#include <set>

#include "cli/display.hpp"
#include "engine/machine.hpp"
#include "learn/commands.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// By their names.
std::map<std::string, fs::path> lesson_examples(const Course& course) {
  std::map<std::string, fs::path> found;
  for (const Exercise& exercise : course.exercises) {
    std::error_code absent;
    for (const fs::directory_entry& file :
         fs::directory_iterator(exercise.work_folder().parent_path() / "examples", absent)) {
      if (file.path().extension() == ".cpp")
        found.emplace(to_text(file.path().stem()), file.path());
    }
  }
  return found;
}

// That of an exercise, if the example includes from its folder of headers.
std::optional<Library> library_for(const Course& course, const std::string& source) {
  for (const Exercise& exercise : course.exercises) {
    if (exercise.library &&
        contains(source, "#include <" + to_text(*to_path(exercise.library->header).begin())))
      return exercise.library;
  }
  return std::nullopt;
}

}  // namespace

int run_lesson_example(Engine& engine, std::vector<std::string> words) {
  const std::map<std::string, fs::path> examples = lesson_examples(engine.course());
  if (words.empty()) {
    std::set<fs::path> files;
    for (const auto& [name, file] : examples) files.insert(file);
    for (const fs::path& file : files)
      fmt::print("{:<18} {}\n", printable(to_text(file.stem())), short_path(file));
    return 0;
  }
  const auto example = examples.find(to_text(to_path(words.front()).stem()));
  if (example == examples.end()) {
    throw UsageError(
        fmt::format("there is no example \"{}\". `workbook example` lists them.", words.front()));
  }
  const std::optional<Library> library = library_for(engine.course(), read_file(example->second));
  if (library && !library->installed_header()) throw std::runtime_error(library->fix());
  const ScratchFolder scratch;
  words.front() =
      to_text(build_example(engine.installation(), example->second, library, scratch.path()));
  return run_in_terminal(
      {.command = words, .environment = {{"POCL_CACHE_DIR", kernel_cache(engine.installation())}}});
}

}  // namespace workbook
