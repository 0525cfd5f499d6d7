#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"

// As many sub-devices of `units` compute units each as fit into `device`. If it does not offer
// CL_DEVICE_PARTITION_EQUALLY, or fewer than two would fit, returns just `device` itself.
// `units` is at least 1.
std::vector<cl::Device> split(cl::Device device, cl_uint units);

// Runs `kernel void scale(global const float* in, global float* out)` from `source` over all of
// `in`, a share on each of the devices and all at the same time, and returns the outputs in order.
// The kernel has no guard. Neither vector is empty, and the devices belong to one platform.
std::vector<float> share_job(const std::vector<cl::Device>& devices, const std::string& source,
                             const std::vector<float>& in);
