#pragma once

#include <string>
#include <vector>

#include "ocl/api.hpp"
#include "ocl/errors.hpp"

// What came of a build, whether it succeeded or not.
struct Build {
  cl_program program = nullptr;  // The caller releases it, also after a failed build.
  cl_int status = CL_SUCCESS;    // What clBuildProgram returned.
  std::string log;               // All that the compiler said.
};

// Creates a program from `source`, and builds it with `options` for `device`, the context's only
// one. A failed build is a result like any other. Throws ocl::Error if the program cannot be
// created.
Build build_program(cl_context context, cl_device_id device, const std::string& source,
                    const std::string& options);
