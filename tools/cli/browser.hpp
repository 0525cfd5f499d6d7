/// \file
/// Handing a page to the student.
#pragma once

#include <string>

#include "os/files.hpp"

namespace workbook {

/// Opens the page in a browser, if there is a terminal and a browser. Returns a line that says so,
/// with the page's path in either case.
std::string open_page(const fs::path& page);

}  // namespace workbook
