/// \file
/// Which of a gradebook's columns is to be filled.
#pragma once

#include "teach/sheets/roster.hpp"

namespace workbook {

/// `heading` is the instructor's choice. If it is empty, the column is the one with the assignment's
/// `title`, or the only one that could be meant. Throws UsageError, with the choices, if none is.
std::size_t column_to_fill(const Roster& gradebook, const std::string& heading,
                           const std::string& title);

}  // namespace workbook
