/// \file
/// Files that a student may have meant as answers, though `check` does not know their names.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace workbook {

/// Whether the file's ending fits the answer file's: "kernel.ocl" or "code.txt" for "scan.cl".
bool may_hold(const std::string& file_name, const std::string& answer_name);

/// Whether the file is a student's source code, and not part of the workbook or of a build.
bool is_own_code(const std::vector<std::string>& path);

/// The answer file whose name is part of this one: "scan.cl" for "Ada_Scan_final.cl". The longest
/// counts. "" if there is none, or if the ending does not tell a kernel from its host code.
std::string nearest_answer(const std::string& file_name, const std::set<std::string>& answer_names);

}  // namespace workbook
