/// \file
/// The rules by which the runs of an answer's checks become one verdict.
#pragma once

#include "engine/engine.hpp"

namespace workbook {

/// Builds and runs the answer, and fills in the verdict.
/// Throws std::runtime_error if the fault is the machine's or the workbook's.
void judge_answer(const Installation& installation, const Exercise& exercise, const Files& files,
                  const Options& options, Verdict& verdict);

}  // namespace workbook
