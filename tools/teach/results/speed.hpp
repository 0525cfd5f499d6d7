/// \file
/// The class's speed table. It is apart from the grades, and changes none.
#pragma once

#include "teach/results/results.hpp"

namespace workbook {

/// Times each right answer that has no time in the store yet, one after the other, and returns the
/// text of speed.csv. It has each student's fastest answer so far. The benchmark must have been built.
std::string speed_table(const Class& all, const GradingInputs& inputs, const Provenance& provenance,
                        int size);

}  // namespace workbook
