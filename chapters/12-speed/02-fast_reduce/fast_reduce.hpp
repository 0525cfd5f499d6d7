#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// Enqueues the adding up of the n floats of `in` into sum[0]. `scratch` has room for n floats.
// `program` is fast_reduce.cl, already built. The queue is in-order, and the caller waits for it.
void fast_reduce(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                 const cl::Buffer& scratch, const cl::Buffer& sum, int n);
