/// \file
/// A roster whose ids are damaged, or in a column that is not known, would list each student twice.
#pragma once

#include "teach/sheets/roster.hpp"

namespace workbook {

/// `unmatched` are the people of the download whom the roster does not seem to have. Throws
/// std::runtime_error, with the fix, if its ids are the cause.
void require_usable_ids(const Roster& roster, const std::vector<Person>& unmatched);

}  // namespace workbook
