/// \file
/// Which answers to one exercise share passages that few others have. Tools such as SIM cannot
/// leave out a skeleton or common code, and their time grows with the square of the class.
#pragma once

#include <array>
#include <cstddef>
#include <set>
#include <vector>

#include "teach/similarity/tokens.hpp"

namespace workbook {

/// The tokens of each of an exercise's files, in its order. A missing file has none.
using AnswerTokens = std::vector<const Tokens*>;

struct Overlap {
  std::size_t student = 0;
  std::size_t other = 0;  ///< A later student or, if `is_ours`, one of our answers.
  bool is_ours = false;
  /// The part of one side's own code that the other has too, from 0 to 1. It is the larger of the two.
  double share = 0;
  /// For each side, and there for each file, the lines with such code.
  std::array<std::vector<std::set<int>>, 2> lines{};
};

/// docs/instructor/grading.md has the rules.
std::vector<Overlap> find_overlaps(const std::vector<AnswerTokens>& students,
                                   const std::vector<AnswerTokens>& ours,
                                   const AnswerTokens& skeleton);

}  // namespace workbook
