/// \file
/// The pairs of answers that are alike, and their pages. They change no grade.
#pragma once

#include <string>
#include <vector>

#include "teach/students/student.hpp"

namespace workbook {

struct SimilarPair {
  std::string exercise{};
  std::string student{};
  std::string other{};  ///< A student, or "(our solution)".
  double share = 0;
  std::string page{};  ///< From the results folder.
};

/// Compares the class's answers with each other and with ours, and writes the pairs' pages into
/// `draft`. They come by exercise, the most alike first.
std::vector<SimilarPair> write_similar_pairs(const Class& all, const GradingInputs& inputs,
                                             const fs::path& draft);

}  // namespace workbook
