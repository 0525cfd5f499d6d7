/// \file
/// The class's speed table. It is apart from the grades, and changes none.
#pragma once

#include "teach/students/student.hpp"

namespace workbook {

/// Times each right answer that can be timed, one after the other, and returns the text of
/// speed.csv. The benchmark must have been built.
std::string speed_table(const Class& all, const GradingInputs& inputs,
                        const JudgeSettings& settings, int size);

}  // namespace workbook
