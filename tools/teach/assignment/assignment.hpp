/// \file
/// What is graded, and by which rules: the course file. docs/instructor/grading.md describes it.
#pragma once

#include <map>
#include <optional>

#include "course/course.hpp"
#include "teach/text/times.hpp"
#include "verdict/score.hpp"

namespace workbook {

struct LatePolicy {
  /// Who takes the points off. Canvas can do it by itself, when a grade is entered.
  enum class AppliedBy { not_said, grade, site };

  double percent_per_day = 0;
  std::chrono::minutes grace{};
  std::optional<int> most_days{};  ///< After which nothing is earned.
  AppliedBy applied_by = AppliedBy::not_said;

  /// Whether lateness can lower a total of ours.
  [[nodiscard]] bool has_penalty() const {
    return applied_by != AppliedBy::site && (percent_per_day > 0 || most_days);
  }
};

/// What the course file says about one student.
template <typename Value>
struct StudentEntry {
  std::string student{};  ///< An id or a name, as written.
  Value value{};
  std::string source{};  ///< "course.toml:12"
};

/// The instructor's own decision on a score.
struct Adjustment {
  std::string exercise{};         ///< Empty for the total, after lateness.
  std::optional<double> score{};  ///< Takes the place of ours, or of a blank.
  double add = 0;
  std::string reason{};
};

/// Which of a submission's files is an answer file.
struct FileChoice {
  std::string name{};   ///< The answer file's.
  std::string place{};  ///< In the submission; empty if none is.
};

struct Assignment {
  std::string title{};
  std::vector<const Exercise*> exercises{};
  std::vector<const Exercise*> in_file{};  ///< The course file's, whatever `--only` says.
  bool from_file = false;
  bool names_exercises = false;             ///< Otherwise they are all that the workbook has.
  std::map<std::string, double> weights{};  ///< By id, for those that the file gives.
  Prices prices{};
  std::optional<unsigned> seed{};
  std::optional<double> out_of{};         ///< The maximum of the gradebook's column.
  std::map<std::string, double> scale{};  ///< For each of Moodle's grades, the least percentage.
  std::optional<Time> deadline{};
  Zone zone{};  ///< The deadline's.
  std::optional<LatePolicy> late{};
  bool has_handed_in = false;  ///< The file has that table, even if it is empty.
  std::vector<StudentEntry<Time>> extensions{};
  std::vector<StudentEntry<Time>> handed_in{};
  std::vector<StudentEntry<std::vector<std::string>>> owners{};
  std::vector<StudentEntry<FileChoice>> files{};
  std::vector<StudentEntry<Adjustment>> adjustments{};

  /// What an exercise is worth: by default, the sum of its checks' weights.
  [[nodiscard]] double worth(const Exercise& exercise) const;
  [[nodiscard]] double max_total() const;
  [[nodiscard]] bool has_late_penalty() const { return late && late->has_penalty(); }
};

/// `file` may be empty. `only`, if it names anything, takes the place of the file's exercises.
/// Throws std::runtime_error, naming the line, at the first mistake in the file.
Assignment load_assignment(const Course& course, const fs::path& file,
                           const std::vector<std::string>& only);

/// The course file's line that names these exercises.
std::string exercises_line(const std::vector<const Exercise*>& exercises);
/// The text as a key or a value of the course file.
std::string in_quotes(std::string_view text);

/// Throws UsageError if one of these private files or folders lies where it would go to students
/// with a program's given files. An empty path is none.
void require_outside_programs(const std::vector<const Exercise*>& exercises,
                              const std::vector<std::string>& paths);

}  // namespace workbook
