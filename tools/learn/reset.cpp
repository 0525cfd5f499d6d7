#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "engine/progress.hpp"
#include "learn/commands.hpp"

namespace workbook {

int reset_answer(Engine& engine, const Call& call) {
  if (needs_a_folder(engine)) throw UsageError(kMakeAFolder);
  const Exercise& exercise = *one_request(engine, call).exercise;
  if (!exercise.keeps_skeleton() && exercise.student_folder.empty())
    throw UsageError(fmt::format("there is no other copy of the skeleton of {}", exercise.id));
  for (const auto& [name, skeleton] : exercise.skeleton()) {
    const fs::path file = exercise.work_folder() / name;
    if (fs::exists(fs::symlink_status(file))) {
      if (fs::is_regular_file(file) && fs::file_size(file) == skeleton.size() &&
          read_file(file) == skeleton) {
        fmt::print("{} is the skeleton already.\n", name);
        continue;
      }
      fmt::print("Your version is kept in {}\n", short_path(move_to_backup(file)));
    }
    replace_file(file, skeleton);
    fmt::print("{} is the skeleton again.\n", name);
  }
  return 0;
}

}  // namespace workbook
