/// \file
/// Runs a launch as its rewritten kernel, on the real driver.
#pragma once

#include <vector>

#include "trace/kernel/run.hpp"
#include "trace/recorder/objects.hpp"

namespace workbook::trace {

/// The arguments of the kernel as they are set now, in the kernel's terms.
std::vector<Array> arrays_of(const Object& kernel);

/// Rewrites the program on another thread, while the driver builds it as it is written.
void start_rewriting(Object& program);

/// Runs the launch to its end. `kernel` is a copy from when it was enqueued. Throws as run_traced() does, or
/// std::runtime_error if clang cannot be run.
Trace run_rewritten(const Command& launch, const Object& kernel);

/// After a command that was not traced: what it may have written is no longer unset.
void note_written(const Command& command);

}  // namespace workbook::trace
