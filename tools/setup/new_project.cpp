#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "setup/commands.hpp"

namespace workbook {

int new_project(const Installation& installation, const std::string& folder) {
  const fs::path target = to_path(folder);
  require_new_folder(folder);
  // Written afresh, since the files of an installation may be read-only.
  // A clone's own launcher keeps the workbook up to date, and an installed command lies in bin.
  const fs::path command_folder = installation.build.empty()
                                      ? installation.parts.parent_path().parent_path() / "bin"
                                      : installation.course;
  constexpr std::string_view kMark = "@WORKBOOK_FOLDER@";
  for (const fs::directory_entry& entry :
       fs::directory_iterator(installation.course / "tools/setup/project")) {
    std::string text = read_file(entry.path());
    if (const std::size_t at = text.find(kMark); at != std::string::npos)
      text.replace(at, kMark.size(), to_text(command_folder));
    write_file(target / entry.path().filename(), text);
  }
  fmt::print(
      "Your project is in {}. It builds without the workbook. In that folder, run:\n\n"
      "    cmake -B build\n    cmake --build build\n    build/app\n    ctest --test-dir build\n",
      short_path(target));
  return 0;
}

}  // namespace workbook
