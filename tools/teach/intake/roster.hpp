/// \file
/// The list of a class: a plain CSV file, or a gradebook as Canvas or Moodle exports it.
#pragma once

#include <optional>

#include "os/files.hpp"
#include "teach/intake/sheet.hpp"
#include "teach/intake/submission.hpp"

namespace workbook {

struct Enrolled {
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
  std::vector<std::size_t> name_columns{};
  std::optional<std::size_t> points_row{};  ///< Canvas's "Points Possible".
  std::vector<Enrolled> students{};

  /// The column with this heading, whatever its case, spaces and punctuation.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view heading) const;
  /// "" beyond the row's end.
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const;
};

/// Throws std::runtime_error, naming the file and the cause.
Roster parse_roster(std::string_view text, const std::string& file);
Roster load_roster(const fs::path& file);

}  // namespace workbook
