#pragma once

#include <vector>

#include "ocl/bindings.hpp"

// Returns the exclusive scan of `values`, of which there is at least one. The kernels are those of
// scan_full.cl, the queue is in-order, and no group may have more than `group_size` work-items.
std::vector<int> scan_full(const cl::Context& context, cl::CommandQueue& queue,
                           cl::Kernel& scan_tiles, cl::Kernel& add_offsets,
                           const std::vector<int>& values, size_t group_size);
