/// \file
/// Setting up the device for a trial, and proving that the machine works.
#pragma once

#include <map>
#include <string>

#include "engine/engine.hpp"

namespace workbook {

using Environment = std::map<std::string, std::string>;

/// For a check process on the device. `folder` holds the answer.
Environment device_environment(const Installation& installation, const Options& options,
                               const fs::path& folder);

/// Where PoCL keeps the kernels that it has built.
std::string kernel_cache(const Installation& installation);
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
