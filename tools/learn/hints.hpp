/// \file
/// Hints, one more each time. The count is in the cache: losing it only starts them again.
#pragma once

#include <string>

#include "cli/display.hpp"
#include "engine/engine.hpp"

namespace workbook {

std::size_t hints_given(const Engine& engine, const Exercise& exercise);

/// Counts one more as given, and returns the count. It stops one beyond the last hint.
std::size_t take_hint(const Engine& engine, const Exercise& exercise);

/// The hints from number `first` to `last`, counted from 1. Beyond the last, what else there is.
std::string hints_text(const Exercise& exercise, std::size_t first, std::size_t last,
                       const Display& display);

}  // namespace workbook
