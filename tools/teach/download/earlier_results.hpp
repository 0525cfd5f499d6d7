/// \file
/// What the results.json of an earlier run says about its students and its exercises.
#pragma once

#include <map>

#include "os/files.hpp"
#include "teach/download/submission.hpp"

namespace workbook {

/// If `source` is answers/ of a results folder, or a folder in it, gives each submission its
/// people and its time back. An appeal then costs what the first grading did.
void restore_from_results(const fs::path& source, Download& download);

/// Throws UsageError if grading this download into that folder would replace another class, or a
/// whole class by a few of its students. Returns the labels of those whom the download lacks.
std::vector<std::string> require_same_class(const Download& download, const fs::path& results);

/// By id, whether each exercise of those results had hidden checks. Empty if there are no results.
std::map<std::string, bool> earlier_exercises(const fs::path& results);

}  // namespace workbook
