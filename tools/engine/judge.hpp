/// \file
/// The rules by which the trials of an answer become one verdict.
#pragma once

#include "engine/engine.hpp"

namespace workbook {

struct Case {
  const Installation& installation;
  const Exercise& exercise;
  const Files& files;
  const Options& options;
};

/// Builds and runs the answer, and fills in the verdict.
/// Throws std::runtime_error if the fault is the machine's or the workbook's.
void examine(const Case& answer, Verdict& verdict);

}  // namespace workbook
