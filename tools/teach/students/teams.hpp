/// \file
/// Whose a submission is, where the download names only a team or an anonymous id.
#pragma once

#include "teach/assignment/assignment.hpp"
#include "teach/download/submission.hpp"
#include "teach/sheets/roster.hpp"

namespace workbook {

/// Replaces a submission's people by those that [owners] names, or else by the members of the team
/// of that name in the first sheet that has one. Its own name becomes an alias. [owners] looks
/// students up in `roster`, which may be null. Throws std::runtime_error at a mistake in [owners].
/// Returns whether each submission's owners are now settled.
std::vector<bool> find_owners(std::vector<Submission>& submissions, const Assignment& assignment,
                              const Roster* roster, const std::vector<const Roster*>& sheets);

}  // namespace workbook
