/// \file
/// What is graded, and by which rules: the course file. docs/grading.md describes it.
#pragma once

#include <map>
#include <optional>

#include "course/course.hpp"
#include "teach/words.hpp"

namespace workbook {

struct LatePolicy {
  double percent_per_day = 0;
  std::chrono::minutes grace{};
  std::optional<int> most_days{};  ///< After which nothing is earned.
};

/// A time that the course file gives for one student.
struct StudentTime {
  std::string student{};  ///< An id or a name, as written.
  Time time{};
  std::string source{};  ///< "course.toml:12"
};

struct Assignment {
  std::string title{};
  std::vector<const Exercise*> exercises{};
  std::map<std::string, double> weights{};  ///< By id, for those that the file gives.
  std::optional<unsigned> seed{};
  std::optional<Time> deadline{};
  std::chrono::minutes zone{};  ///< The deadline's.
  std::optional<LatePolicy> late{};
  std::vector<StudentTime> extensions{};
  std::vector<StudentTime> handed_in{};

  /// What an exercise is worth: by default, the sum of its checks' weights.
  [[nodiscard]] double worth(const Exercise& exercise) const;
  [[nodiscard]] double max_total() const;
};

/// `file` may be empty. `only`, if it names anything, takes the place of the file's exercises.
/// Throws std::runtime_error, naming the line, at the first mistake in the file.
Assignment load_assignment(const Course& course, const fs::path& file,
                           const std::vector<std::string>& only);

}  // namespace workbook
