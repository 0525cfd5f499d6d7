#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// Enqueues a 2×2 max pooling of `in`, which is width × height, into `out`.
// `program` is fast_pool.cl, already built. The queue is in-order, and the caller waits for it.
void fast_pool(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
               const cl::Buffer& out, int width, int height);
