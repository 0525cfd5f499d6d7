/// \file
/// Which of a roster's students someone is.
#pragma once

#include <map>
#include <set>

#include "teach/intake/roster.hpp"

namespace workbook {

/// The name in each order that sites use, as Canvas writes it: "okaforada", "adaokafor".
std::set<std::string> spellings_of(const std::string& name);

/// For each person, their index in `roster.students`. An id decides. A name does only if it fits one
/// person and one student, and the roster does not have the ids of the site that `people` come from.
std::vector<std::optional<std::size_t>> match(const std::vector<Person>& people, Site site,
                                              const Roster& roster);

}  // namespace workbook
