#include "cli/output_files.hpp"

#include <fmt/format.h>

#include <set>

#include "course/course.hpp"
#include "engine/process.hpp"
#include "text/text.hpp"

namespace workbook {

void require_new_folder(const std::string& folder) {
  const fs::path path = to_path(folder);
  if (folder.empty() || (fs::exists(path) && !(fs::is_directory(path) && fs::is_empty(path))))
    throw UsageError(fmt::format("\"{}\" is taken. Name a folder that is new or empty.", folder));
}

fs::path move_to_backup(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path backup = file;
    backup += fmt::format(".backup-{}", number);
    if (fs::exists(fs::symlink_status(backup))) continue;
    fs::rename(file, backup);
    return backup;
  }
}

// CMake writes it, since every student has that.
void write_zip(const Installation& installation, const fs::path& folder, const fs::path& zip) {
  if (lower_case(to_text(zip.extension())) != ".zip")
    throw UsageError(fmt::format("the name of a zip ends in .zip, and {} does not", to_text(zip)));
  const ScratchFolder scratch;
  std::string names;
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder), {}))
    names += to_text(entry.filename()) + "\n";
  write_file(scratch.path() / "names", names);
  const Outcome outcome =
      run({.command = {installation.cmake, "-E", "tar", "cf", to_text(scratch.path() / "zip"),
                       "--format=zip", "--files-from=" + to_text(scratch.path() / "names")},
           .folder = folder,
           .environment = {{"LC_ALL", "C.UTF-8"}}});
  if (!outcome.succeeded()) throw std::runtime_error("cannot make the zip: " + outcome.output);
  replace_file(zip, read_file(scratch.path() / "zip"));
}

}  // namespace workbook
