/// \file
/// Oclgrind, the optional debugger for kernels. No verdict needs it.
#pragma once

#include "engine/machine.hpp"

namespace workbook {

/// Its driver, where Debian, conda-forge and Homebrew put it. Empty if it is not installed.
fs::path find_oclgrind(const Installation& installation);
/// Makes it a program's only driver, with its race detector on. It writes a file into `folder`.
Environment oclgrind_environment(const fs::path& driver, const fs::path& folder);

}  // namespace workbook
