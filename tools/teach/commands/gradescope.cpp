// `workbook gradescope`: an autograder, which is a hand-out with the course file and some scripts.
#include <fmt/format.h>

#include <set>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "teach/assignment/assignment.hpp"
#include "teach/commands/commands.hpp"
#include "teach/commands/handout.hpp"
#include "teach/download/archive.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

constexpr unsigned kMostMinutes = 40;
constexpr unsigned kSpareSeconds = 45;  // For starting the container, and for handing over.

bool is_our_autograder(const fs::path& zip) {
  std::set<std::string> missing{"run_autograder", "exercises", "workbook/tools/teach/calls.hpp"};
  try {
    visit_entries(zip, "",
                  [&](const Entry& entry) { return missing.erase(join(entry.path, "/")); });
  } catch (const std::runtime_error&) {
    return false;
  }
  return missing.empty();
}

}  // namespace

int make_autograder(const Engine& engine, const MakeCall& call) {
  if (call.minutes == 0 || call.minutes > kMostMinutes)
    throw UsageError(fmt::format("--minutes takes 1 to {}", kMostMinutes));
  const fs::path zip = to_path(call.out);
  if (fs::is_symlink(zip) || fs::is_directory(zip) || (fs::exists(zip) && !is_our_autograder(zip)))
    throw UsageError(fmt::format(
        "{} exists, and is not an autograder that this command made. Give --out another name.",
        call.out));
  const Course& course = engine.course();
  const fs::path course_file = to_path(call.course_file);
  const Assignment assignment = load_assignment(course, course_file, call.what);
  if (assignment.from_file && !assignment.names_exercises)
    throw UsageError(fmt::format("{} names no exercises. Add a line such as\n    {}",
                                 call.course_file, exercises_line({assignment.exercises.front()})));
  const ScratchFolder draft;
  std::string ids;
  for (const Exercise* exercise : assignment.exercises) ids += exercise->id + "\n";
  write_file(draft.path() / "exercises", ids);
  write_file(draft.path() / "seconds", fmt::format("{}\n", 60 * call.minutes - kSpareSeconds));
  write_file(draft.path() / "course.toml",
             assignment.from_file ? read_file(course_file) : "format = 1\n");
  // The course file may name more exercises than are graded, and must still be valid there.
  std::set<const Exercise*> all(assignment.exercises.begin(), assignment.exercises.end());
  all.insert(assignment.in_file.begin(), assignment.in_file.end());
  write_handout(engine, {all.begin(), all.end()}, draft.path() / "workbook",
                {.hidden_checks = true});
  for (const char* file : {"setup.sh", "run_autograder", "Dockerfile"})
    fs::copy_file(course.root / "tools/teach/files" / file, draft.path() / file);
  write_zip(engine.installation(), draft.path(), zip);
  fmt::print(
      "{0} is the autograder. Give the assignment {1} points, and a time-out of {2} minutes.\n"
      "Gradescope's own images are too old for it, so build one for \"Manual Docker "
      "Configuration\":\n\n    unzip {0} -d autograder\n"
      "    docker build --platform linux/amd64 --tag YOU/autograder autograder\n",
      short_path(zip), score_text(assignment.max_total()), call.minutes);
  return 0;
}

}  // namespace workbook
