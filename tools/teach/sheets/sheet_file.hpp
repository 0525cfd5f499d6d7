/// \file
/// A sheet as a spreadsheet saves it: CSV, "Unicode text", or .xlsx.
#pragma once

#include <string>

#include "os/files.hpp"

namespace workbook {

/// The file as CSV in UTF-8; of a workbook, its first sheet. `scripts` is our folder of that name.
/// Throws std::runtime_error, naming the file and the cause.
std::string read_sheet_file(const fs::path& file, const fs::path& scripts);

}  // namespace workbook
