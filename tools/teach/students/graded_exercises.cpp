#include "teach/students/graded_exercises.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/answers.hpp"
#include "course/skeleton.hpp"
#include "teach/download/earlier_results.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

bool is_started_in(const Download& download, const Exercise& exercise, const Store& store) {
  for (const auto& [name, skeleton] : exercise.skeleton()) {
    for (const Submission& submission : download.submissions) {
      for (const HandedFile& file : submission.files) {
        if (file.answer == original_name(name) &&
            !same_text(read_file(store.file_with(file.hash)), skeleton))
          return true;
      }
    }
  }
  return false;
}

}  // namespace

void require_hidden_checks(const Assignment& assignment, const fs::path& results) {
  std::map<std::string, bool> had_them = earlier_exercises(results);
  for (const Exercise* exercise : assignment.exercises) {
    if (had_them[exercise->id] && !exercise->has_hidden_checks())
      throw UsageError(fmt::format(
          "{} was graded with hidden checks of {}, which are not here now. Nothing was changed.\n"
          "Give their folder to --exercises. To grade without them, give --out another folder.",
          to_text(results), exercise->id));
  }
}

std::vector<Review> leave_out_advanced(Assignment& assignment, const Download& download,
                                       const Store& store, const fs::path& results) {
  if (assignment.names_exercises) return {};
  const std::map<std::string, bool> earlier = earlier_exercises(results);
  std::vector<std::string> started_since;
  const auto is_left_out = [&](const Exercise* exercise) {
    // A hand-out has no solutions, and only the exercises that were set.
    if (!exercise->is_advanced || !exercise->has_solution() || earlier.contains(exercise->id))
      return false;
    if (!is_started_in(download, *exercise, store)) return true;
    if (!earlier.empty()) started_since.push_back(exercise->id);
    return !earlier.empty();
  };
  std::erase_if(assignment.exercises, is_left_out);
  if (started_since.empty()) return {};
  return {{fmt::format(
      "The download has answers to {}. The last results had no such exercise, so these were not "
      "graded, and the maximum is the same. To grade them, name all the exercises that count.",
      join(started_since, ", "))}};
}

}  // namespace workbook
