// Making a student's folder, and keeping it up to date.
#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "cli/output_files.hpp"
#include "course/student_folder.hpp"
#include "setup/commands.hpp"
#include "text/text.hpp"

namespace workbook {

int init_folder(const Course& course, const std::string& folder) {
  const fs::path target = fs::weakly_canonical(fs::absolute(to_path(folder)));
  const bool again = !folder.empty() && fs::exists(target / kFolderMark);
  if (!again) require_new_folder(folder);
  repair_folder_mark(target);
  const std::size_t written =
      supply_student_folder(load_course(course.root, course.own_root, target), Missing::come_back);
  if (again) {
    fmt::print("{} is up to date, with {} written. All that you have changed is as it was.\n",
               short_path(target), count_of(written, "file"));
  } else {
    fmt::print("Your lessons and exercises are in {}. Go there, and run `{}`.\n",
               short_path(target), launcher(target));
  }
  return 0;
}

void refresh_folder(const Course& course) {
  if (course.student_folder.empty()) return;
  try {
    if (const std::string damage = repair_folder_mark(course.student_folder); !damage.empty()) {
      fmt::print(
          stderr,
          "{}\nThat file was damaged, and is written anew. Your other files stay as they are.\n",
          printable(damage));
    }
    if (const std::size_t written = supply_student_folder(course, Missing::stay_away)) {
      fmt::print(stderr, "The workbook has changed: {} renewed, and none that you have edited.\n",
                 count_of(written, "file"));
    }
  } catch (const std::system_error& error) {
    // The answers can be checked all the same.
    fmt::print(stderr, "Your folder could not be renewed: {}\n", printable(error.what()));
  }
}

}  // namespace workbook
