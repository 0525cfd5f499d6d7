/// \file
/// The rules by which the runs of a whole program become one verdict.
#pragma once

#include "engine/engine.hpp"

namespace workbook {

/// Builds the answer, runs its cases, and fills in the verdict. Each case is one check.
/// Throws std::runtime_error if the fault is the machine's, the workbook's or a checker's.
void judge_program(const Installation& installation, const Exercise& exercise, const Files& files,
                   const Options& options, Verdict& verdict);

/// A text that changes whenever the manifest, a given file or the skeleton does.
std::string stamp_of_program(const Exercise& exercise);

}  // namespace workbook
