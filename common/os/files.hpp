/// \file
/// Whole files as bytes, and paths as UTF-8 on every system.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace workbook {

namespace fs = std::filesystem;

/// Throws std::runtime_error, naming the file, if it cannot be read.
std::string read_file(const fs::path& path);
/// Creates the file's folder if need be. Throws std::runtime_error if it cannot be written.
void write_file(const fs::path& path, std::string_view bytes);

/// The same, but the file has its old bytes or all its new ones, whenever this process is killed.
/// A link in its place is replaced, not followed.
void replace_file(const fs::path& path, std::string_view bytes);

fs::path to_path(std::string_view utf8);
/// With forward slashes.
std::string to_text(const fs::path& path);
/// With the system's own slashes, for a program that insists on them.
std::string to_native_text(const fs::path& path);

}  // namespace workbook
