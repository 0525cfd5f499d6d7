#include "teach/sheets/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <stdexcept>

#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {

Sheet parse_sheet(std::string_view text, char delimiter) {
  const std::string_view body = without_bom(text);
  Sheet sheet{{{}}, delimiter, body.size() != text.size(), contains(text, "\r\n") ? "\r\n" : "\n"};
  const auto end_cell = [](void* bytes, std::size_t size, void* rows) {
    static_cast<std::vector<Row>*>(rows)->back().emplace_back(
        std::string_view(static_cast<const char*>(bytes), size));
  };
  const auto end_row = [](int /*last*/, void* rows) {
    static_cast<std::vector<Row>*>(rows)->emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, [](unsigned char) { return 0; });
  csv_parse(&parser, body.data(), body.size(), end_cell, end_row, &sheet.rows);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool whole = csv_fini(&parser, end_cell, end_row, &sheet.rows) == 0;
  csv_free(&parser);
  if (!whole)
    throw std::runtime_error(fmt::format("a quote in row {} is never closed", sheet.rows.size()));
  sheet.rows.pop_back();
  return sheet;
}

std::string sheet_text(const Sheet& sheet) {
  std::string text = sheet.has_bom ? "\xEF\xBB\xBF" : "";
  for (Row row : sheet.rows) {
    for (std::string& cell : row) {
      // A spreadsheet splits at the delimiter of its own country, whichever the file has.
      const bool decimal =
          cell.find_first_not_of("0123456789,") == std::string::npos && sheet.delimiter != ',';
      if (cell.find_first_of(",;\t\"\r\n") == std::string::npos || decimal) continue;
      std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
      csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
      cell = std::move(quoted);
    }
    text += join(row, {&sheet.delimiter, 1}) + sheet.line_end;
  }
  return text;
}

std::string as_text_cell(const std::string& text) {
  // Folding turns the full-width signs, which some spreadsheets accept too, into these.
  const bool risky = folded(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r\n") == 0;
  return risky ? "'" + text : text;
}

}  // namespace workbook
