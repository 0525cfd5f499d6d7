/// \file
/// A student's own copy of the chapters, for a workbook that is installed.
#pragma once

#include "course/course.hpp"

namespace workbook {

/// Marks such a folder, and lists the files that the workbook has put there.
inline constexpr const char* kFolderMark = "workbook-folder.toml";

/// The student's folder that `place` lies in; empty if there is none.
fs::path student_folder_around(const fs::path& place);

/// Starts a damaged mark anew, after which every file that is there counts as the student's own.
/// Returns what was wrong with it, or "". Throws std::runtime_error if it has a later format.
std::string repair_folder_mark(const fs::path& folder);

enum class Missing { stay_away, come_back };

/// Brings `course.student_folder` up to the course, and creates it if need be. A file is replaced or
/// removed only while it is exactly as the workbook wrote it. `missing` is about those that the
/// student has deleted. Returns how many files it wrote.
std::size_t supply_student_folder(const Course& course, Missing missing);

}  // namespace workbook
