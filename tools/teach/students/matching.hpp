/// \file
/// Which of a roster's students someone is.
#pragma once

#include <set>

#include "teach/sheets/roster.hpp"

namespace workbook {

/// The name in each order that sites use, as Canvas writes it: "okaforada", "adaokafor".
std::set<std::string> spellings_of(const std::string& name);

/// Whether the two names have a word in common, or one of them is not known.
bool could_be_one(const Person& a, const Person& b);

/// What could be the person's id. A plain folder's name may be one, or end in one as a clone's does:
/// "lab-4-aokafor".
std::vector<std::string> possible_ids(const Person& person);

/// For each person, their index in `roster.students`. An id decides. A name does only if it fits one
/// person and one student, and the roster does not have the ids of the person's own site.
std::vector<std::optional<std::size_t>> match(const std::vector<Person>& people,
                                              const Roster& roster);

}  // namespace workbook
