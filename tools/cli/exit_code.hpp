/// \file
/// How a command ends.
#pragma once

#include <functional>

namespace workbook {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitError = 2;  ///< A wrong call, or a fault that is not the student's.

/// Runs a program's whole command, and turns what it throws into a message and an exit code.
int exit_code_of(const std::function<int()>& command);

}  // namespace workbook
