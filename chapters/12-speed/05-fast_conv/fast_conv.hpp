#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// Enqueues the correlation of `in` with the 5×5 `filter` into `out`. Both are width × height.
// `program` is fast_conv.cl, already built. The queue is in-order, and the caller waits for it.
void fast_conv(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
               const cl::Buffer& filter, const cl::Buffer& out, int width, int height);
