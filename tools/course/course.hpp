/// \file
/// The chapters and exercises, as found in the folders. No list of them is kept anywhere else.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "course/exercise_command.hpp"
#include "course/library.hpp"
#include "course/markdown.hpp"
#include "course/program.hpp"
#include "os/files.hpp"
#include "verdict/verdict.hpp"

namespace workbook {

/// The command was called wrongly. The message says how.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Answer files' bytes, by file name.
using Files = std::map<std::string, std::string>;

/// The kinds of work that exercises are timed at, from a root.
inline constexpr const char* kWorksFolder = "tests/checks/works";

/// An instructor's hidden checks, from a root: ID.toml has their weights, and ID_check.cpp their code.
inline constexpr const char* kHiddenFolder = "tests/checks/hidden";

/// The table [bench] of an exercise that can be timed. ID_bench.cpp, beside its checks, launches it.
struct BenchTable {
  std::string work{};       ///< The name of a file in kWorksFolder, without its ending.
  bool by_default = false;  ///< `workbook bench` times it when no exercise is named.
};

struct Exercise {
  std::string id{};       ///< "max_pool"
  std::string chapter{};  ///< "06-pooling"
  std::string folder{};   ///< "06-pooling/01-max_pool", below chapters/ and solutions/.
  std::string title{};
  std::vector<std::string> files{};  ///< What the student edits: ID.cl, ID.cpp, or a program's.
  std::vector<CheckResult> checks{};
  std::string example{};       ///< How the name of the case to display starts, if one is chosen.
  bool shows_ids = false;      ///< Its example comes with a table of the work-items' ids.
  bool on_photograph = false;  ///< It has the ungraded check OnAPhotograph.
  fs::path root{};             ///< The folder with its chapters/, solutions/ and tests/.
  bool own = false;            ///< It is an instructor's, from a folder outside the workbook.
  bool on_whole_photograph = false;  ///< OnAPhotograph takes it in colour, at its full size.
  std::optional<Library> library{};
  bool animated = false;      ///< It has the ungraded check AsAnAnimation.
  fs::path student_folder{};  ///< See Course::student_folder.
  bool optional = false;      ///< A device may lack what it needs, and then skips it.
  bool in_sample = false;     ///< `workbook sample` takes it when no exercise is named.
  bool has_view = false;      ///< It has ID_view.js, and the ungraded check ForItsView.
  /// It is graded only where it is named, and no student who has begun elsewhere is led to it.
  bool is_warm_up = false;
  /// Where it is not named, it is graded only for a class that has started it.
  bool is_advanced = false;
  std::optional<BenchTable> bench{};
  std::optional<ExerciseCommand> command{};

  /// The kinds of finding, or the rules, that it teaches to avoid. They earn nothing.
  std::vector<std::string> about{};
  /// Shows whether a student has changed ID.hpp. Empty if the manifest has none.
  std::string header_fingerprint{};
  fs::path hidden_folder{};  ///< The kHiddenFolder that adds checks to it, or none.
  /// Their code, which is compiled behind the other checks. None if that file includes it already.
  fs::path hidden_source{};
  std::optional<ProgramTask> program{};  ///< If it is a whole program.
  /// The ids of the other exercises that have a file of the same name.
  std::vector<std::string> namesakes{};

  /// Whether the engine compiles its checks, when they are first needed, and CMake does not.
  [[nodiscard]] bool built_by_engine() const {
    return !program && (own || library || !hidden_source.empty());
  }
  [[nodiscard]] bool has_hidden_checks() const;
  [[nodiscard]] bool lacks_library() const { return library && !library->installed_header(); }
  [[nodiscard]] bool has_host_code() const;
  [[nodiscard]] bool has_kernel() const;
  /// Its checks' GoogleTest suite: "MaxPool".
  [[nodiscard]] std::string suite() const;

  [[nodiscard]] fs::path task_folder() const {
    return program ? program->folder : root / "chapters" / folder;
  }
  /// Where the student reads the task and edits the answer.
  [[nodiscard]] fs::path work_folder() const {
    return student_folder.empty() ? task_folder() : student_folder / "chapters" / folder;
  }
  [[nodiscard]] fs::path checks_folder() const { return root / "tests" / "checks" / chapter; }
  [[nodiscard]] fs::path solution_folder() const;
  /// A hand-out has none.
  [[nodiscard]] bool has_solution() const;
  /// False for a program whose skeleton is only in its folder, where it may have been edited.
  [[nodiscard]] bool keeps_skeleton() const;
  /// The path of one of its `files` among the answers to other exercises: "max_pool.cl", "pa3/main.c".
  [[nodiscard]] std::string packed_name(const std::string& file) const {
    return program ? id + "/" + file : file;
  }
  /// Where a hand-out keeps the pristine copy of a skeleton, from its root.
  [[nodiscard]] fs::path skeleton_copy(const std::string& file) const;

  /// The task, up to its hints.
  [[nodiscard]] Markdown task() const;
  [[nodiscard]] std::vector<Markdown> hints() const;
  [[nodiscard]] Files solution() const;
  [[nodiscard]] Files skeleton() const;
  /// The solution's files as they are stored, with their marks.
  [[nodiscard]] Files marked_solution() const;

  /// Where other right answers lie beside the solution, as steps on the way to a fast one.
  [[nodiscard]] fs::path rungs_folder() const { return solution_folder() / "rungs"; }
  /// By their names, such as "1-naive", and so from the lowest up. Each is a whole answer: a file
  /// that a rung lacks is the solution's.
  [[nodiscard]] std::map<std::string, Files> rungs() const;
};

struct Course {
  fs::path root{};
  fs::path own_root{};                ///< The folder of an instructor's own exercises, or none.
  std::vector<Exercise> exercises{};  ///< In the order in which they are taught.
  /// Exercises whose exercise.toml is damaged, with the cause. They stop no other.
  std::map<std::string, std::string> damaged{};
  /// The folder from `workbook init` in which the student works; none if they work in `root`.
  fs::path student_folder{};

  /// The `folder` of each exercise of ours whose id an instructor's has taken.
  std::vector<std::string> replaced{};

  /// The chapters/ that the student works in.
  [[nodiscard]] fs::path work_chapters() const {
    return (student_folder.empty() ? root : student_folder) / "chapters";
  }
  [[nodiscard]] const Exercise* find(const std::string& id) const;
  /// By the file's packed_name(); or null.
  [[nodiscard]] const Exercise* exercise_with_file(std::string_view packed_name) const;
  /// The exercises that an id, or a chapter's number or name, stands for.
  /// Throws UsageError, with the nearest name, if there are none.
  [[nodiscard]] std::vector<const Exercise*> named(const std::string& name) const;
  /// Those of all the names, each once and in order. No name means all.
  [[nodiscard]] std::vector<const Exercise*> named(const std::vector<std::string>& names) const;
};

Course load_course(const fs::path& root, const fs::path& own_root = {},
                   const fs::path& student_folder = {});

}  // namespace workbook
