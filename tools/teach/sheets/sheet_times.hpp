/// \file
/// What a sheet says about when each student handed in.
#pragma once

#include "teach/sheets/roster.hpp"
#include "teach/text/times.hpp"

namespace workbook {

/// What is known of a submission's time, from the download and the sheets.
struct HandInTime {
  std::optional<Time> time{};
  std::optional<Time> other_time{};  ///< Where the same sheet contradicts `time`.
  std::string problem{};             ///< Why there is no time, though there should be one.
  bool marked_late = false;          ///< By the course site.
  std::optional<Time> extension{};   ///< Granted on the course site.
};

class SheetTimes {
 public:
  /// Times without a zone are in `zone`. Moodle's "2 days late" counts from `deadline`.
  SheetTimes(const Roster& sheet, std::optional<Time> deadline, Zone zone);

  [[nodiscard]] bool has_any() const { return sheet_.time_column || status_; }
  [[nodiscard]] HandInTime in_row(std::size_t row) const;

 private:
  void read_status(const std::string& status, HandInTime& known) const;

  const Roster& sheet_;
  std::optional<Time> deadline_;
  Zone zone_;
  Column status_;
  Column due_;
};

/// For a sheet that was given for its times: takes whichever column has them.
/// Throws std::runtime_error unless there is exactly one.
void require_time_column(Roster& sheet);

}  // namespace workbook
