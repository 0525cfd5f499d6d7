/// \file
/// All of OpenCL 3.0's C API. In an answer, include it before any other header of OpenCL's.
///
/// That a function is declared does not mean that a device has it: ask the device first. The C++
/// bindings stay at 1.2, and `queue()` or `kernel()` gives the handle that a newer function takes.
#pragma once

#if defined(CL_VERSION_1_0) && CL_TARGET_OPENCL_VERSION < 300
#error "OpenCL 1.2's header came first. Make the exercise's own header the file's first #include."
#endif

#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
// clCreateCommandQueue is still what works on every device.
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif

#include "ocl/api.hpp"
