/// \file
/// A sheet with a row for each student: a class list, a list of times, or a gradebook as Canvas or
/// Moodle exports it.
#pragma once

#include <optional>

#include "teach/sheets/person.hpp"
#include "teach/sheets/sheet.hpp"

namespace workbook {

/// A column's index, if the sheet has that column.
using Column = std::optional<std::size_t>;

struct RosterEntry {
  Person person{};
  std::size_t row = 0;
};

struct Roster {
  std::string file{};
  Sheet sheet{};
  std::size_t header = 0;  ///< The row of the headings.
  /// The site whose own ids the roster has, each as its person's first: Canvas's gradebook and
  /// Moodle's grading worksheet do.
  Site site = Site::none;
  std::vector<std::size_t> id_columns{};
  std::vector<std::size_t> name_columns{};
  Column team_column{};
  Column time_column{};                     ///< When the work was handed in.
  std::optional<std::size_t> points_row{};  ///< Canvas's "Points Possible".
  std::vector<RosterEntry> students{};
  std::vector<std::size_t> footer_rows{};  ///< Such as an average, below the students.

  [[nodiscard]] const Row& headings() const { return sheet.rows[header]; }
  /// The column with this heading, whatever its case, spaces and punctuation.
  [[nodiscard]] Column column(std::string_view heading) const;
  /// Clean text with no spaces around it. "" for no column, and beyond the row's end.
  [[nodiscard]] std::string cell(std::size_t row, Column column) const;
};

/// `id_heading` is that of a column of ids, beside those that are known by their headings.
/// Throws std::runtime_error, naming the file and the cause.
Roster parse_roster(std::string_view text, const std::string& file,
                    const std::string& id_heading = "");

/// Whether a spreadsheet has rounded this id, as in "2.02312E+11".
bool is_rounded_id(const std::string& id);

}  // namespace workbook
