// Making a student's folder, and keeping it up to date.
#include <fmt/format.h>

#include <algorithm>

#include "course/student_folder.hpp"
#include "learn/commands.hpp"
#include "learn/display.hpp"
#include "learn/progress.hpp"
#include "verdict/text.hpp"

namespace workbook {

int init_folder(const Course& course, const std::string& folder) {
  const fs::path target = fs::weakly_canonical(fs::absolute(to_path(folder)));
  const bool again = !folder.empty() && fs::exists(target / kFolderMark);
  if (!again) require_new_folder(folder);
  const std::size_t written =
      supply_student_folder(load_course(course.root, course.own_root, target), Missing::come_back);
  if (again) {
    fmt::print("{} is up to date, with {} written. All that you have changed is as it was.\n",
               short_path(target), count_of(written, "file"));
  } else {
    fmt::print("Your lessons and exercises are in {}. Go there, and run `workbook`.\n",
               short_path(target));
  }
  return 0;
}

void refresh_folder(const Course& course) {
  if (course.student_folder.empty()) return;
  try {
    if (const std::size_t written = supply_student_folder(course, Missing::stay_away)) {
      fmt::print(stderr, "The workbook has changed: {} renewed, and none that you have edited.\n",
                 count_of(written, "file"));
    }
  } catch (const std::system_error& error) {
    // The answers can be checked all the same.
    fmt::print(stderr, "Your folder could not be renewed: {}\n", printable(error.what()));
  }
}

bool needs_a_folder(const Engine& engine) {
  if (!engine.installation().build.empty() || !engine.course().student_folder.empty()) return false;
  const std::vector<Request> requests = own_answers(engine);
  return std::all_of(requests.begin(), requests.end(),
                     [](const Request& request) { return request.answer.paths.empty(); });
}

}  // namespace workbook
