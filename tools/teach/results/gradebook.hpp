/// \file
/// The instructor's own export from Canvas or Moodle, filled in for upload.
#pragma once

#include "teach/results/grade.hpp"

namespace workbook {

class Gradebook {
 public:
  /// `column` is the heading to fill, or its start. If empty, it is the only one that could be
  /// meant, or the one that starts with `title`. Throws UsageError, with the choices, if none is.
  Gradebook(Roster roster, const std::string& column, const std::string& title);

  [[nodiscard]] std::string heading() const { return roster_.cell(roster_.header, column_); }

  /// `totals` has one for each of the class's students. A cell is left
  /// as it is if there is no total, no submission, or more than one, or if it says "EX".
  /// Returns the file's text, and adds to `doubts` the totals that have no row.
  [[nodiscard]] std::string filled(const Class& all,
                                   const std::vector<std::optional<double>>& totals,
                                   double max_total, std::vector<std::string>& doubts) const;

 private:
  [[nodiscard]] std::string cell_for(std::size_t row, double total, double max_total) const;

  Roster roster_;
  std::size_t column_;
};

}  // namespace workbook
