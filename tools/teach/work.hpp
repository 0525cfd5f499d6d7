/// \file
/// From a submission's files to its answers.
#pragma once

#include "teach/students.hpp"

namespace workbook {

/// Fills in the student's work, and adds the doubts that its files raise.
void find_work(const Submission& submission, const Enrolment& enrolment, Student& student);

Paper paper_of(const Exercise& exercise, const Work& work);

}  // namespace workbook
