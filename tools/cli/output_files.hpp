/// \file
/// The files and folders that commands make for their user, without destroying any other.
#pragma once

#include <string>

#include "engine/installation.hpp"

namespace workbook {

/// Throws UsageError unless the folder is absent or empty.
void require_new_folder(const std::string& folder);
/// Gives a file a new name that the finder of answers passes over. A link is moved, not followed.
fs::path move_to_backup(const fs::path& file);
/// What is inside the folder, with no folder around it.
void write_zip(const Installation& installation, const fs::path& folder, const fs::path& zip);

}  // namespace workbook
