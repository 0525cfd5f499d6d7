/// \file
/// `workbook book`.
#pragma once

#include "engine/engine.hpp"

namespace workbook {

/// Returns the exit code.
int open_book(Engine& engine);

}  // namespace workbook
