/// \file
/// An exercise that is a whole program: the table [program] of its exercise.toml.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"

namespace workbook {

/// The chapter of a program whose folder lies in none.
inline constexpr const char* kProgramsChapter = "90-programs";

/// Its paths start at the task's folder.
struct ProgramCase {
  std::string name{};
  bool hidden = false;
  std::string run{};                   ///< A command for sh.
  std::string input{};                 ///< The file for its standard input, or none.
  std::vector<std::string> data{};     ///< Files and folders that it reads, but does not name.
  std::vector<std::string> outputs{};  ///< The files that it writes; none for standard output.
  std::string expected{};              ///< Or none.
  std::string checker{};               ///< A command for sh, or none.
  double tolerance = 0;
  double seconds = 0;  ///< 0 for the usual limit.

  [[nodiscard]] bool judges_output() const { return !expected.empty() || !checker.empty(); }
};

struct ProgramTask {
  fs::path folder{};
  std::string build{};       ///< A command for sh, or none.
  double build_seconds = 0;  ///< 0 for the usual limit.
  bool as_gpu = false;
  std::vector<std::string> shared{};  ///< Folders beside its own, as "../NAME".
  std::vector<ProgramCase> cases{};   ///< One for each check, in their order.

  /// A free project: nothing says what its output should be.
  [[nodiscard]] bool is_marked_by_hand() const;
};

/// "pa3" for "PA3", "lab_2" for "lab-2", and "matmul" for "01-matmul".
std::string id_for_folder(std::string_view name);

/// `root` itself if it has an exercise.toml, and otherwise those of its folders that have one.
std::set<fs::path> program_folders_in(const fs::path& root);

struct Exercise;
class TomlFile;

/// Fills in `exercise.program`, which must have its folder, and the files and the checks.
/// Throws std::runtime_error, with the line, for a wrong key or a missing file.
void read_program(const TomlFile& file, Exercise& exercise);

/// The program's exercise.toml without its hidden cases, and without comments.
std::string public_manifest(const ProgramTask& program);

}  // namespace workbook
