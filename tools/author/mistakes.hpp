/// \file
/// The known answers of tests/mistakes/: small edits of a solution, so that they cannot drift.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace workbook {

struct KnownAnswer {
  std::string name{};
  Files files{};
  std::optional<Kind> finding{};  ///< What it must draw; nothing for a right answer.
  std::string says{};             ///< A part of that finding's message.
  bool may_miss_budget = false;   ///< It is right, but need not meet the counts: a lower rung.
  bool is_model = false;          ///< Students are shown it, so it must draw no warning or note.
  std::string rule{};             ///< The id that the finding must have, if one is given.
  std::string marks{};            ///< A part of the line that the finding must mark.
};

struct KnownAnswers {
  std::vector<KnownAnswer> wrong{};
  std::vector<KnownAnswer> right{};
  std::vector<KnownAnswer> rungs{};  ///< The exercise's ladder, from the lowest rung up.
  /// Mutated lines that have been shown to leave the solution right.
  std::vector<std::string> equivalent{};
};

/// Throws std::runtime_error, with the file and the line, if an entry is malformed or its edit no
/// longer fits the solution.
KnownAnswers load_known_answers(const Exercise& exercise);

}  // namespace workbook
