/// \file
/// Compares the submissions with the roster.
#pragma once

#include "teach/students/student.hpp"

namespace workbook {

/// Fills in each student's `enrolled` and label, and appends those who handed in nothing. Their
/// scores are blank while a submission may be theirs. `settled` is as find_owners() returns it.
void apply_roster(const Roster& roster, const std::vector<bool>& settled, std::size_t exercises,
                  Class& all);

/// "Ada Okafor (1) & Rui Silva (2)"
std::string label_of(const std::vector<Person>& people);

}  // namespace workbook
