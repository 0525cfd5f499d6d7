#include "bench/own_modules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/building.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// By their modules' names.
std::map<std::string, fs::path> host_code_of(const Exercise& exercise) {
  std::map<std::string, fs::path> files;
  std::error_code absent;
  for (const fs::path& file :
       fs::recursive_directory_iterator(exercise.rungs_folder().parent_path(), absent)) {
    if (file.extension() == ".cpp") files[exercise.id + "." + to_text(file.stem())] = file;
  }
  return files;
}

}  // namespace

fs::path module_entry(const Installation& installation) {
  return installation.course / "tools/bench/kernels/entry.cpp";
}

fs::path own_modules_folder(const Installation& installation) {
  return installation.cache / "bench";
}

fs::path build_own_modules(const Installation& installation, const Exercise& exercise) {
  fs::path folder = own_modules_folder(installation) / exercise.id;
  const fs::path work = exercise.root / kWorksFolder / (exercise.bench->work + ".cpp");
  const fs::path launch = exercise.checks_folder() / (exercise.id + "_bench.cpp");
  if (!fs::exists(launch))
    throw std::runtime_error(
        fmt::format("{} has a [bench], so it needs {}", exercise.id, to_text(launch)));
  const std::string stamp =
      stamp_of({launch.parent_path(), work.parent_path(), exercise.rungs_folder(),
                exercise.rungs_folder().parent_path(), module_entry(installation).parent_path()}) +
      to_text(work) +
      (exercise.has_host_code() ? read_file(exercise.task_folder() / (exercise.id + ".hpp")) : "");
  fs::create_directories(folder.parent_path());
  const os::FileLock lock(folder.parent_path() / "lock");
  if (fs::exists(folder / "stamp") && read_file(folder / "stamp") == stamp) return folder;
  fs::remove_all(folder);
  fs::create_directory(folder);

  const auto build = [&](const std::string& name, const fs::path& source,
                         const std::vector<std::string>& flags) {
    std::vector<std::string> pattern = installation.module;
    pattern.insert(std::find(pattern.begin(), pattern.end(), "{source}"), flags.begin(),
                   flags.end());
    const Outcome outcome =
        run({.command = command_for(
                 pattern, installation, exercise,
                 {{"{source}", source}, {"{program}", to_path(name + installation.module_suffix)}}),
             .folder = folder});
    if (!outcome.succeeded())
      throw std::runtime_error(
          fmt::format("{} does not build for timing\n{}", name, shorten(outcome.output, 4000)));
  };
  const std::string tools = "-I" + to_text(installation.course / "tools");
  build(exercise.id + "_bench", launch, {tools});
  if (fs::exists(work)) build("work-" + exercise.bench->work, work, {tools});
  for (const auto& [name, file] : host_code_of(exercise)) {
    write_file(folder / "host-code.cpp", read_file(file));
    build(name, module_entry(installation),
          {"-I.", "-DWORKBOOK_HOST_CODE=<host-code.cpp>", "-DWORKBOOK_FUNCTION=" + exercise.id});
  }
  write_file(folder / "stamp", stamp);
  return folder;
}

}  // namespace workbook
