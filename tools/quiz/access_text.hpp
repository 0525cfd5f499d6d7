/// \file
/// How a question describes what the lanes of a warp access.
#pragma once

#include <string>

#include "quiz/question.hpp"

namespace workbook::quiz {

/// "3 * j + 1", without a factor of 1 or a term of 0.
inline std::string index_code(int factor, const std::string& variable, int term) {
  return (factor == 1 ? variable : std::to_string(factor) + " * " + variable) +
         (term == 0 ? "" : " + " + std::to_string(term));
}

/// For a warp in a group that is `across` work-items wide.
inline std::string lanes_text(int across) {
  const std::string xs = "`x` = 0 to " + std::to_string(across - 1);
  return across == kLanes ? "The lanes of a warp have " + xs + ", and `y` is 0."
                          : "The lanes of a warp have all pairs of " + xs + " and `y` = 0 to " +
                                std::to_string(kLanes / across - 1) + ".";
}

}  // namespace workbook::quiz
