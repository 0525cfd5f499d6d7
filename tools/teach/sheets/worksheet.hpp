/// \file
/// Moodle's grading worksheet, whose headings are in the language of whoever exported it.
#pragma once

#include "teach/sheets/roster.hpp"

namespace workbook {

struct WorksheetColumns {
  Column status{};
  Column team{};  ///< In a translated worksheet that has no teams, this is the status.
  Column grade{};
  Column maximum{};    ///< Or the grades of a scale, one on each line of the cell.
  Column submitted{};  ///< When the submission was last changed.
  Column graded{};     ///< When the grade was.
  Column comments{};   ///< Only if the assignment has "Feedback comments" switched on.
};

/// By their English headings, or else by their places.
WorksheetColumns worksheet_columns(const Roster& worksheet);

}  // namespace workbook
