/// \file
/// The late policy.
#pragma once

#include "teach/intake/assignment.hpp"
#include "teach/intake/submission.hpp"

namespace workbook {

struct Lateness {
  std::optional<Time> handed_in{};
  bool late = false;
  int days = 0;        ///< Every day that has begun counts. 0 if not known.
  double percent = 0;  ///< What it costs of the points earned.
  std::string doubt{};
};

/// `extension` takes the place of the deadline.
Lateness lateness_of(const Submission& submission, const Assignment& assignment,
                     std::optional<Time> extension);

}  // namespace workbook
