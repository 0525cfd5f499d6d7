/// \file
/// A filled gradebook in the form that its site takes back, with no other grade harmed.
#pragma once

#include <map>

#include "teach/sheets/roster.hpp"

namespace workbook {

using NewCells = std::map<std::size_t, std::string>;  ///< By row.

/// `maximum` is the column's, and `earlier` is the upload that the last run wrote, if any.
/// Only Moodle's worksheet has a place for `comments`.
std::string upload_text(const Roster& gradebook, std::size_t column, const NewCells& cells,
                        const NewCells& comments, const std::string& maximum,
                        const std::string& earlier);

}  // namespace workbook
