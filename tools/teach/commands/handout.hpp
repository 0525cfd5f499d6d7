/// \file
/// The students' copy of the workbook.
#pragma once

#include "engine/engine.hpp"

namespace workbook {

struct HandoutParts {
  bool hints = true;
  bool hidden_checks = false;  ///< Only for a copy that no student gets.
};

/// With these exercises, and with no solution or known answer.
void write_handout(const Engine& engine, const std::vector<const Exercise*>& exercises,
                   const fs::path& folder, const HandoutParts& parts);

}  // namespace workbook
