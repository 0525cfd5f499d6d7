/// \file
/// The students' copy of the workbook.
#pragma once

#include "engine/engine.hpp"

namespace workbook {

/// With these exercises, and with no solution or known answer.
void write_handout(const Engine& engine, const std::vector<const Exercise*>& exercises,
                   const fs::path& folder);

}  // namespace workbook
