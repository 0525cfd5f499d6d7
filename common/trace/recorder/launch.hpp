/// \file
/// Kernel arguments and launches, held to the rules of a small GPU.
#pragma once

#include "trace/recorder/objects.hpp"
#include "trace/recorder/timeline.hpp"

namespace workbook::trace {

/// Registers a kernel that the driver has just created.
void add_kernel(cl_kernel kernel, cl_program program);
void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value);
/// The local memory that a kernel needs, with its arguments as they are set.
cl_ulong local_bytes_of(cl_kernel kernel);
void launch(const Enqueue& enqueue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
            const std::size_t* global, const std::size_t* local);

}  // namespace workbook::trace
