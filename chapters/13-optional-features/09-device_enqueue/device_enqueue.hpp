#pragma once

#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <string>

#include "ocl/bindings.hpp"
#include "ocl/errors.hpp"

// Creates the queue that get_default_queue() gives the context's kernels on this device. If the
// device's kernels cannot launch kernels, returns an empty cl::CommandQueue().
cl::CommandQueue make_device_queue(const cl::Context& context, const cl::Device& device);
