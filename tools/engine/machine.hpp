/// \file
/// Setting up the device for the checks, and testing that the machine works.
#pragma once

#include <map>
#include <string>

#include "engine/engine.hpp"
#include "engine/kernel_cache.hpp"

namespace workbook {

using Environment = std::map<std::string, std::string>;

/// For a check process on the device. `folder` holds the answer.
Environment device_environment(const Installation& installation, const Options& options,
                               const fs::path& folder);

/// Whether a variable of the user's would make PoCL another device than the grader's.
bool changes_pocl(std::string_view variable);

/// Throws std::runtime_error if the folder's disk is so full that a build or a check may fail.
void require_room_for_checks(const fs::path& folder);
/// Where the loader looks for drivers: a folder, or one .icd file.
fs::path vendors_place(const Installation& installation);
/// The .icd files that it reads there.
std::vector<fs::path> driver_files(const Installation& installation);
/// What to do if the loader finds no driver.
std::string no_driver_fix(const Installation& installation);
/// How to get, or get anew, what these packages of Debian's hold.
std::string install_fix(const Installation& installation, std::string_view packages);
/// The shell's command that sets a variable.
std::string set_command(std::string_view name, std::string_view value);

enum class MachineTest { finds_device, runs_kernel, finds_race };

/// Returns the device's name. Throws std::runtime_error, with the fix, if the test fails.
std::string test_machine(const Installation& installation, const Options& options,
                         MachineTest test);

}  // namespace workbook
