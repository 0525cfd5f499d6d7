/// \file
/// Puts new results in the place of the last ones, and loses nothing that the instructor has added
/// or edited. The store lists the files that we have written, with their hashes.
#pragma once

#include <vector>

#include "teach/store/store.hpp"

namespace workbook {

/// A new, empty folder for publish().
fs::path new_draft(const Store& store);

enum class Stale { keep, remove };  ///< About files of ours that the draft no longer has.

/// Moves the draft's files into the results folder. Returns what it has to say about edited files.
std::vector<std::string> publish(const fs::path& draft, const Store& store, Stale stale);

}  // namespace workbook
