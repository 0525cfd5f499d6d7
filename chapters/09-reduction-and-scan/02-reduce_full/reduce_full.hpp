#pragma once

#include <vector>

#include "ocl/bindings.hpp"

// Returns the sum of `values`, of which there is at least one. The kernel is that of
// reduce_full.cl, the queue is in-order, and no group may have more than `group_size` work-items.
float reduce_full(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& sum_groups,
                  const std::vector<float>& values, size_t group_size);
