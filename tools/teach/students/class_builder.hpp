/// \file
/// Puts the class together from the download, the sheets and the course file.
#pragma once

#include "teach/students/student.hpp"

namespace workbook {

/// Those on the roster who handed in nothing are among the students.
/// Throws std::runtime_error at a mistake in a sheet or in the course file.
Class build_class(Download download, const GradingInputs& inputs);

}  // namespace workbook
