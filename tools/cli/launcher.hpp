/// \file
/// What the user types to start the workbook, so that a suggested command can be pasted.
///
/// A message names a command in backquotes, as `workbook hint` or `./workbook hint`, or on a line
/// that starts with ./workbook. Display and exit_code_of() respell all of these. A message that is
/// printed without them goes through pasteable().
#pragma once

#include <string>
#include <string_view>

#include "engine/installation.hpp"

namespace workbook {

/// Until this is called, the launcher is "./workbook". `own_exercises` is the value of --exercises,
/// which a pasted command needs too, or "".
void use_launcher_of(const Installation& installation, const std::string& own_exercises = "");

/// As it is typed in the folder `from`, which is the current one by default: "./workbook" in a
/// clone, "workbook" if the PATH leads to it, and else a path.
std::string launcher(const fs::path& from = {});

/// The text with that launcher in each command that it suggests.
std::string pasteable(std::string_view text, const fs::path& from = {});

/// The path as one word for a POSIX shell, or for both cmd and PowerShell.
std::string shell_path(const fs::path& path, bool windows);

}  // namespace workbook
