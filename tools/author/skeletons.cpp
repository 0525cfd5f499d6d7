#include <fmt/format.h>

#include "author/commands.hpp"
#include "cli/display.hpp"
#include "cli/exit_code.hpp"

namespace workbook {

int write_skeletons(const Course& course, const std::vector<std::string>& what) {
  for (const Exercise* exercise : course.named(what)) {
    for (const auto& [name, text] : exercise->skeleton()) {
      const fs::path path = exercise->task_folder() / name;
      if (!fs::exists(path)) {
        write_file(path, text);
        fmt::print("wrote {}\n", short_path(path));
      } else if (read_file(path) != text) {
        fmt::print("kept {}, which is not the skeleton; move it away to get that\n",
                   short_path(path));
      }
    }
  }
  return 0;
}

int check_pristine(const Course& course) {
  int changed = 0;
  for (const Exercise& exercise : course.exercises) {
    for (const auto& [name, text] : exercise.skeleton()) {
      const fs::path path = exercise.task_folder() / name;
      if (fs::exists(path) && read_file(path) == text) continue;
      fmt::print("{} is not its solution's skeleton\n", short_path(path));
      ++changed;
    }
  }
  return changed == 0 ? 0 : kExitFailed;
}

}  // namespace workbook
