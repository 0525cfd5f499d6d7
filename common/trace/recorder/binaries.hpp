/// \file
/// Program binaries, played as by a strict driver.
///
/// Real drivers may crash on a damaged binary, and need not say what parameters a loaded kernel
/// has. So a played binary only stands for its source and options, which the driver builds again.
#pragma once

#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

namespace workbook::trace {

/// Refuses the call unless each binary was made for a device with the name of its own.
cl_program load_binaries(cl_context context, const std::vector<cl_device_id>& devices,
                         const std::size_t* sizes, const unsigned char** binaries,
                         cl_int* statuses);

/// Refuses the build of a loaded program if another version of the driver has made its binary.
void require_current_binary(const Object& program);

/// Replies if `what` concerns the program's binaries, and returns whether it did.
bool reply_with_binaries(const Object& program, cl_program_info what, const Reply& reply);

/// Also for a program that was loaded from a played binary.
std::string source_in_driver(const Object& program);

}  // namespace workbook::trace
