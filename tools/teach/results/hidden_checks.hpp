/// \file
/// What a student may learn of the hidden checks.
#pragma once

#include "verdict/verdict.hpp"

namespace workbook {

/// The verdict with the same score, in which a hidden check has only a number and its weight, and
/// its finding only its rule and its line.
Verdict without_hidden_data(Verdict verdict);

}  // namespace workbook
