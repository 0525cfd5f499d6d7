/// \file
/// A verdict's findings, grouped into the mistakes that they show.
#pragma once

#include "verdict/verdict.hpp"

namespace workbook {

/// Findings of one rule in one line. It points into its verdict.
struct Mistake {
  const Finding* finding = nullptr;
  std::vector<const CheckResult*> wrong_checks{};  ///< Those whose output it made wrong.
  std::vector<const Finding*> deductions{};        ///< Those of the verdict's that it stands for.
};

/// The one to fix first comes first.
std::vector<Mistake> mistakes_in(const Verdict& verdict);

}  // namespace workbook
