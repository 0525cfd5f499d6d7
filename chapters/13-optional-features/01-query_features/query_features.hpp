#pragma once

#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <sstream>
#include <string>

#include "ocl/bindings.hpp"

struct Features {
  int version = 0;              // The device's: 12 for OpenCL 1.2, 30 for 3.0.
  bool svm = false;             // Shared virtual memory, with coarse-grained buffers at least.
  bool fine_grain_svm = false;  // With fine-grained buffers too.
  bool pipes = false;
  bool sub_groups = false;  // As part of the device's version, or as cl_khr_subgroups.
};

// Whether the device lists an extension of exactly this name.
bool has_extension(const cl::Device& device, const std::string& name);

// What the device offers. It has OpenCL 1.2 or later, and is asked only what its version knows.
Features query_features(const cl::Device& device);
