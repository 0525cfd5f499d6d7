#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "setup/commands.hpp"

namespace workbook {

int new_project(const Course& course, const std::string& folder) {
  const fs::path target = to_path(folder);
  require_new_folder(folder);
  // Written afresh, since the files of an installation may be read-only.
  for (const fs::directory_entry& entry :
       fs::directory_iterator(course.root / "tools/setup/project"))
    write_file(target / entry.path().filename(), read_file(entry.path()));
  fmt::print(
      "Your project is in {}. It needs nothing of the workbook. In that folder, run:\n\n"
      "    cmake -B build\n    cmake --build build\n    build/app\n",
      short_path(target));
  return 0;
}

}  // namespace workbook
