/// \file
/// The device, and the kernels that checks run on it: the answer's, and their own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ocl/bindings.hpp"
#include "trace/kernel/parameters.hpp"

namespace workbook::check {

cl::Device device();
/// One context serves all checks, so that each program is built once.
cl::Context context();
/// A new queue. The exercise is skipped if the device cannot have one with these properties.
cl::CommandQueue make_queue(cl_command_queue_properties properties = 0);

/// Skips the exercise if the device has no images. Call it first in a check.
void require_images();

/// For a kernel file that is not plain OpenCL C 1.2. A file is built once for each dialect.
struct Dialect {
  std::string options{};  ///< Such as "-cl-std=CL3.0".
  std::string prelude{};  ///< Source that goes before the file's own.
};

/// All of the answer's file `id`.cl, for host code that picks its own kernels. The check ends with a
/// finding if it does not build.
cl::Program answer_program(const std::string& id, const Dialect& dialect = {});

/// The kernel `name` in the answer's file `id`.cl. The check ends with a finding if the file does
/// not build, or if the kernel is missing or does not fit `signature`, which reads
/// "global const float* in, local float* tile, int n".
cl::Kernel answer_kernel(const std::string& id, const std::string& name, std::string_view signature,
                         const Dialect& dialect = {});

/// The text of a file of the checks, by its path below tests/checks.
std::string given_source(const std::string& path);
cl::Program given_program(const std::string& path, const Dialect& dialect = {});
cl::Kernel given_kernel(const std::string& path, const std::string& name,
                        const Dialect& dialect = {});

}  // namespace workbook::check
