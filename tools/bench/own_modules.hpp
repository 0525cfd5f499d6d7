/// \file
/// The benchmark's modules for an instructor's own exercises. cmake/KernelBenchmark.cmake builds the
/// same modules, by the same names, for the workbook's.
#pragma once

#include "course/course.hpp"
#include "engine/installation.hpp"

namespace workbook {

/// The file that turns host code into a module.
fs::path module_entry(const Installation& installation);
/// It holds a folder for each exercise.
fs::path own_modules_folder(const Installation& installation);

/// Brings the modules of the exercise's launch, work, solution and rungs up to date, and returns
/// their folder. Throws std::runtime_error if one does not build.
fs::path build_own_modules(const Installation& installation, const Exercise& exercise);

}  // namespace workbook
