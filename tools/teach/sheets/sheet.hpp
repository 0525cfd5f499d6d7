/// \file
/// A CSV text, kept so that it can be written again as it came.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace workbook {

using Row = std::vector<std::string>;

struct Sheet {
  std::vector<Row> rows{};
  char delimiter = ',';
  bool has_bom = true;  ///< Without one, Excel garbles names that are not ASCII.
  std::string line_end = "\r\n";
};

/// Empty lines are dropped. Throws std::runtime_error if a quote is never closed.
Sheet parse_sheet(std::string_view text, char delimiter);
std::string sheet_text(const Sheet& sheet);

/// With an apostrophe in front, if a spreadsheet would take the text for a formula.
std::string as_text_cell(const std::string& text);

}  // namespace workbook
