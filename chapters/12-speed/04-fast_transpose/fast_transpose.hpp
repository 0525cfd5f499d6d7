#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// Enqueues the transposing of `in`, which has `height` rows of `width` floats, into `out`.
// `program` is fast_transpose.cl, already built. The queue is in-order, and the caller waits for it.
void fast_transpose(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
                    const cl::Buffer& out, int width, int height);
