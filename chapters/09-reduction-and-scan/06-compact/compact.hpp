#pragma once

#include <functional>
#include <vector>

#include "ocl/bindings.hpp"

// Call it like a function: scan(in, out, n). It enqueues kernels that read n ints from `in` and
// write their exclusive scan to `out`, and does not wait for them.
using ExclusiveScan = std::function<void(const cl::Buffer& in, const cl::Buffer& out, size_t n)>;

// Returns those of `values` that are greater than `limit`, in their order. There is at least one
// value. The kernels are those of compact.cl, and `scan` uses the same in-order queue.
std::vector<float> compact(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& mark,
                           cl::Kernel& scatter, const ExclusiveScan& scan,
                           const std::vector<float>& values, float limit);
