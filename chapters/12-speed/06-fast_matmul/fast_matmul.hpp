#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// Enqueues c = a × b, where a has m rows of k floats, and b has k rows of n.
// `program` is fast_matmul.cl, already built. The queue is in-order, and the caller waits for it.
void fast_matmul(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& a,
                 const cl::Buffer& b, const cl::Buffer& c, int m, int n, int k);
