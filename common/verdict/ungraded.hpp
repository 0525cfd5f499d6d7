/// \file
/// What the ungraded checks and the commands that run them agree on.
#pragma once

#include <array>

#include "verdict/report.hpp"

namespace workbook {

/// That of an exercise that has `animation = true` under `[show]`.
inline constexpr const char* kAnimationCheck = "AsAnAnimation";
/// That of an exercise that has `view = true` under `[show]`.
inline constexpr const char* kViewCheck = "ForItsView";
/// That of an exercise that has a `[command]`.
inline constexpr const char* kCommandCheck = "AsACommand";

inline constexpr std::array kUngradedChecks{kPhotographCheck, kAnimationCheck, kViewCheck,
                                            kCommandCheck};

/// The files, in the answer's folder, through which a command and its check talk.
namespace command_file {
inline constexpr const char* kOptions = "command/options";         ///< A folder: one file for each.
inline constexpr const char* kData = "command/data";               ///< A folder of unpacked files.
inline constexpr const char* kDataFolder = "command/data-folder";  ///< Where those came from.
inline constexpr const char* kSaved = "command/saved";             ///< Kept from run to run.
inline constexpr const char* kProgress = "command/progress";       ///< Asks for another run.
inline constexpr const char* kSuccess = "command/success";         ///< The text to print.
inline constexpr const char* kFailure = "command/failure";         ///< The same, for exit code 1.
}  // namespace command_file

}  // namespace workbook
