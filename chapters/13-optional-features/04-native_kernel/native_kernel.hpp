#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "ocl/bindings.hpp"

// The work itself: plain C++, which no OpenCL compiler could take.
inline void keep_highest(const float* scores, std::size_t n, float* best, std::size_t k) {
  std::partial_sort_copy(scores, scores + n, best, best + k, std::greater<>());
}

// Once the events in `after` are complete, has keep_highest put the highest k of the n floats of
// `scores` into the k floats of `best`; 1 <= k <= n. Returns an event that completes when they are
// there. Never blocks if the queue's device runs native kernels. The queue is in-order, and the
// caller flushes and waits.
cl::Event enqueue_highest(const cl::CommandQueue& queue, const cl::Buffer& scores, std::size_t n,
                          const cl::Buffer& best, std::size_t k,
                          const std::vector<cl::Event>& after);
