/// \file
/// How a check follows the pointers that a kernel is about to follow in shared virtual memory.
#pragma once

#include "trace/recorder.hpp"

namespace workbook::trace {

/// Where a pointer leads, for a kernel with its arguments as they stand.
enum class Reach { not_shared, freed, not_named, named };
Reach reach_of(cl_kernel kernel, const void* pointer, std::size_t bytes);
/// Null unless the argument was set with clSetKernelArgSVMPointer.
const void* svm_argument(cl_kernel kernel, cl_uint index);

/// Until end_check(), `inspect` is shown each launch just before it runs, and may read whatever is
/// Reach::named. If it finds something, the launch fails, so the kind must be a cause.
void inspect_launches(std::function<std::optional<Finding>(const Command&)> inspect);

}  // namespace workbook::trace
