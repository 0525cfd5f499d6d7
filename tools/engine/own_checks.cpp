// The checks of an instructor's own exercises and hidden checks, which CMake does not know, and those
// whose library may be installed after CMake has run. They are compiled as answers are, which works
// in an installation too.
#include <fmt/format.h>

#include "engine/building.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {

std::string stamp_of(const std::vector<fs::path>& folders) {
  std::string stamp;
  for (const fs::path& folder : folders) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      const std::string name = to_text(entry.path());
      if (entry.is_regular_file() && entry.path().extension() != ".md")
        stamp += fmt::format("{} {}\n", name, entry.last_write_time().time_since_epoch().count());
    }
  }
  return stamp;
}

void build_own_checks(const Installation& installation, const Exercise& exercise,
                      const Progress& progress) {
  if (exercise.lacks_library()) return;
  const fs::path checks = checks_of(installation, exercise);
  const fs::path source = exercise.checks_folder() / (exercise.id + "_check.cpp");
  const fs::path header = exercise.task_folder() / (exercise.id + ".hpp");
  const fs::path stamp_file = checks.parent_path() / "stamp";
  std::vector<fs::path> folders{source.parent_path(), installation.parts};
  if (!exercise.hidden_source.empty()) folders.push_back(exercise.hidden_source.parent_path());
  if (exercise.library) folders.push_back(exercise.library->installed_header()->parent_path());
  const std::string stamp = stamp_of(folders) + (exercise.has_host_code() ? read_file(header) : "");
  fs::create_directories(checks.parent_path());
  const os::FileLock lock(checks.parent_path() / "lock");
  if (fs::exists(checks) && fs::exists(stamp_file) && read_file(stamp_file) == stamp) return;

  progress("Building the checks of " + exercise.id);
  // In one unit, the hidden checks can use the fixture of the others.
  fs::path unit = source;
  if (!exercise.hidden_source.empty()) {
    unit = checks.parent_path() / "all_checks.cpp";
    write_file(unit, fmt::format("#include \"{}\"\n#include \"{}\"\n", to_text(source),
                                 to_text(exercise.hidden_source)));
  }
  const auto step = [&](std::vector<std::string> command, const fs::path& object) {
    std::erase(command, "{checks}");
    const Outcome outcome =
        run({.command =
                 command_for(command, installation, exercise,
                             {{"{source}", unit}, {"{object}", object}, {"{program}", checks}})});
    if (!outcome.succeeded())
      throw std::runtime_error(fmt::format("{}{} does not build\n{}", to_text(source),
                                           unit == source ? "" : ", with its hidden checks,",
                                           shorten(outcome.output, 4000)));
  };
  const fs::path object = checks.parent_path() / (exercise.id + installation.object_suffix);
  step(installation.compile_checks, object);
  if (!exercise.has_host_code()) step(installation.link, object);
  write_file(stamp_file, stamp);
}

}  // namespace workbook
