/// \file
/// The late policy.
#pragma once

#include "teach/assignment/assignment.hpp"
#include "teach/sheets/sheet_times.hpp"

namespace workbook {

struct Lateness {
  std::optional<Time> handed_in{};
  std::optional<Time> extension{};  ///< It takes the place of the deadline.
  bool marked_late = false;         ///< By the course site.
  bool late = false;
  int days = 0;             ///< Every day that has begun counts. 0 if not known.
  double percent = 0;       ///< What it costs of the points earned.
  std::string undecided{};  ///< Why that is not known.
};

Lateness lateness_of(const HandInTime& when, const Assignment& assignment);

}  // namespace workbook
