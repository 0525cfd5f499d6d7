#include "teach/commands/handout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "course/markdown.hpp"
#include "course/program_files.hpp"
#include "teach/assignment/assignment.hpp"
#include "teach/commands/commands.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// Leaves out what an instructor may have lying about: hidden files, editors' and reset's backups.
void copy_tree(const fs::path& from, const fs::path& to,
               const std::function<bool(const fs::path&)>& wanted = {}) {
  const std::string name = to_text(from.filename());
  if (name.starts_with('.') || name.ends_with('~') || contains(name, ".backup-") ||
      (wanted && !wanted(from)))
    return;
  if (fs::is_directory(from)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(from))
      copy_tree(entry, to / entry.path().filename(), wanted);
  } else if (fs::exists(from)) {
    fs::create_directories(to.parent_path());
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
  }
}

// The lesson, and what its checks share.
void copy_chapter(const Course& course, const Exercise& exercise, const fs::path& folder) {
  const fs::path chapter = exercise.task_folder().parent_path();
  copy_tree(chapter, folder / "chapters" / exercise.chapter, [&](const fs::path& path) {
    return !fs::exists(path / "exercise.toml") &&
           course.find(to_text(to_path(original_name(to_text(path.filename()))).stem())) == nullptr;
  });
  copy_tree(exercise.checks_folder(), folder / "tests/checks" / exercise.chapter,
            [](const fs::path& path) { return !to_text(path).ends_with("_check.cpp"); });
}

// The instructor's chapters/ may hold answers, so the skeletons come from the solutions.
void copy_exercise(const Exercise& exercise, const fs::path& folder) {
  const fs::path task = folder / "chapters" / exercise.folder;
  for (const std::string& name :
       {std::string("README.md"), std::string("exercise.toml"), exercise.id + ".hpp"})
    copy_tree(exercise.task_folder() / name, task / name);
  for (const auto& [name, skeleton] : exercise.skeleton()) {
    write_file(task / name, skeleton);
    write_file(folder / exercise.skeleton_copy(name), skeleton);
  }
  const std::string check = exercise.id + "_check.cpp";
  copy_tree(exercise.checks_folder() / check, folder / "tests/checks" / exercise.chapter / check);
  if (exercise.bench) copy_tree(exercise.root / kWorksFolder, folder / kWorksFolder);
}

void copy_program(const Exercise& exercise, const fs::path& folder, bool with_hidden_cases) {
  const fs::path task = folder / "chapters" / exercise.folder;
  const std::vector<ProgramCase>& cases = exercise.program->cases;
  if (!with_hidden_cases &&
      std::all_of(cases.begin(), cases.end(), [](const ProgramCase& one) { return one.hidden; }))
    throw UsageError(
        fmt::format("{} has only hidden cases, and students need one to try their "
                    "program on",
                    exercise.id));
  const GivenFiles given(exercise);
  given.copy(with_hidden_cases ? given.all() : given.for_students(), task);
  write_file(task / "exercise.toml", with_hidden_cases || !exercise.has_hidden_checks()
                                         ? read_file(exercise.task_folder() / "exercise.toml")
                                         : public_manifest(*exercise.program));
  for (const auto& [name, skeleton] : exercise.skeleton()) {
    write_file(task / to_path(name), skeleton);
    write_file(folder / exercise.skeleton_copy(name), skeleton);
  }
  // The book needs both pages.
  for (const auto& [page, title] :
       {std::pair{task / "README.md", escape_markdown(exercise.title)},
        std::pair{task.parent_path() / "README.md", std::string("Programs")}}) {
    if (!fs::exists(page)) write_file(page, fmt::format("# {}\n", title));
  }
}

void remove_hints(const fs::path& task) {
  const std::string text = read_file(task);
  for (const std::string_view line : lines_of(text)) {
    if (!line.starts_with('#')) continue;
    const Markdown heading = parse_markdown(line);
    if (find_heading(heading, "Hints") == heading.end()) continue;
    const std::string_view before = std::string_view(text).substr(0, line.data() - text.data());
    return write_file(task, fmt::format("{}\n", trim(before)));
  }
}

// The check file includes their code, so CMake builds them once, and not the engine for each run.
void copy_hidden_checks(const Exercise& exercise, const fs::path& folder) {
  copy_tree(exercise.hidden_folder, folder / kHiddenFolder, [&](const fs::path& path) {
    return path.extension() == ".toml" ? to_text(path.stem()) == exercise.id
                                       : !to_text(path).ends_with("_check.cpp");
  });
  if (exercise.hidden_source.empty()) return;
  const std::string code = exercise.id + ".inc";
  write_file(folder / kHiddenFolder / code, read_file(exercise.hidden_source));
  const fs::path checks = folder / "tests/checks" / exercise.chapter / (exercise.id + "_check.cpp");
  write_file(checks, fmt::format("{}\n#include \"../hidden/{}\"\n", read_file(checks), code));
}

// A check that is only listed as hidden would be handed out with the others.
void require_hidden_code_apart(const Exercise& exercise) {
  if (exercise.hidden_folder.empty()) return;
  const fs::path file = exercise.checks_folder() / (exercise.id + "_check.cpp");
  std::string code = read_file(file);
  std::erase_if(code, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  for (const CheckResult& check : exercise.checks) {
    if (check.hidden && contains(code, fmt::format("({},{})", exercise.suite(), check.name)))
      throw UsageError(fmt::format(
          "{} is a hidden check, but its code is in {}, which students "
          "get. Move it to {}.",
          check.name, short_path(file), short_path(exercise.hidden_folder / file.filename())));
  }
}

}  // namespace

void write_handout(const Engine& engine, const std::vector<const Exercise*>& exercises,
                   const fs::path& folder, const HandoutParts& parts) {
  const Course& course = engine.course();
  for (const char* part :
       {"workbook", "workbook.cmd", "environment.yml", "LICENSE", "CMakeLists.txt",
        "CMakePresets.json", "cmake", "common", "tools", "docs", "tests/checks/preamble.cl",
        "tests/checks/no_double.cl", "tests/checks/probe.cl", "tests/checks/race.cl", kWorksFolder})
    copy_tree(course.root / part, folder / part);
  // These have answers, to our exercises and to those that `author new` starts.
  for (const char* part : {"docs/pictures", "tools/author/templates"})
    fs::remove_all(folder / part);
  for (const char* part : {".gitignore", ".gitattributes", ".vscode", ".devcontainer"}) {
    if (fs::exists(course.root / part)) fs::copy(course.root / part, folder / part);
  }
  std::set<std::string> chapters;
  std::string lessons;
  for (const Exercise* exercise : exercises) {
    require_hidden_code_apart(*exercise);
    // Beside a program that is in no chapter lie the instructor's other files.
    if (exercise->task_folder() == exercise->root / "chapters" / exercise->folder)
      copy_chapter(course, *exercise, folder);
    if (exercise->program) {
      copy_program(*exercise, folder, parts.hidden_checks);
    } else {
      copy_exercise(*exercise, folder);
    }
    if (!parts.hints) remove_hints(folder / "chapters" / exercise->folder / "README.md");
    if (parts.hidden_checks && !exercise->hidden_folder.empty())
      copy_hidden_checks(*exercise, folder);
    if (chapters.insert(exercise->chapter).second)
      lessons += fmt::format("- [{0}](chapters/{0}/README.md)\n", exercise->chapter);
  }
  write_file(folder / "README.md",
             read_file(course.root / "tools/teach/files/handout.md") + lessons);
}

int make_handout(const Engine& engine, const MakeCall& call) {
  const std::vector<const Exercise*> exercises =
      load_assignment(engine.course(), to_path(call.course_file), call.what).exercises;
  require_new_folder(call.out);
  require_outside_programs(exercises, {call.course_file});
  // The folder may lie in one of those that are copied.
  const ScratchFolder draft;
  write_handout(engine, exercises, draft.path(), {.hints = !call.no_hints});
  fs::create_directories(to_path(call.out));
  fs::copy(draft.path(), to_path(call.out), fs::copy_options::recursive);
  fmt::print(
      "{} has {}, and no solutions. Students run ./workbook in it.\nIts checks are public, and the "
      "small kernels that they give to host code resemble some answers.\n",
      short_path(to_path(call.out)), count_of(exercises.size(), "exercise"));
  if (std::any_of(exercises.begin(), exercises.end(),
                  [](const Exercise* exercise) { return exercise->has_hidden_checks(); }))
    fmt::print("Your hidden checks are left out.\n");
  for (const Exercise* exercise : exercises) {
    if (!exercise->program) continue;
    fmt::print("{}: students get {}, with {} beside their own. Look through it.\n", exercise->id,
               short_path(to_path(call.out) / "chapters" / exercise->folder),
               count_of(GivenFiles(*exercise).for_students().size(), "file"));
  }
  return 0;
}

}  // namespace workbook
