#pragma once

#include "ocl/bindings.hpp"

// Enqueues the sorting of the n ints of `keys` into rising order. The kernel is that of
// bitonic_sort.cl. The queue is in-order, and the caller waits for it.
void bitonic_sort(cl::CommandQueue& queue, cl::Kernel& order_pairs, const cl::Buffer& keys,
                  cl_int n);
