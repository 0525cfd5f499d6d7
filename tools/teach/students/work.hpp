/// \file
/// From a submission's files to its answers.
#pragma once

#include "teach/students/student.hpp"

namespace workbook {

using FileChoices = std::vector<StudentEntry<FileChoice>>;

/// Fills in the student's work, and adds the reviews that its files call for. Throws
/// std::runtime_error if one of `choices` names a file that the submission does not have.
void find_work(const Submission& submission, const FileChoices& choices,
               const GradingInputs& inputs, Student& student);

DistinctAnswer distinct_answer_of(const Exercise& exercise, const Work& work);

}  // namespace workbook
