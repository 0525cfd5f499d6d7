#pragma once

#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <cstddef>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/errors.hpp"

// Joins two kernels by a new pipe that holds `capacity` packets of type int2, and enqueues them:
// `send` with n work-items or more, `take` with any. The pipe is argument 0 of both, and their
// other arguments are set. Returns the event of `take`, and never blocks. The queue may be
// out-of-order, and its device has pipes.
cl::Event enqueue_through_pipe(const cl::CommandQueue& queue, cl::Kernel& send, std::size_t n,
                               cl::Kernel& take, cl_uint capacity);
