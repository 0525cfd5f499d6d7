#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "ocl/bindings.hpp"

// Does what count_codes does in the task's CUDA program. `tally` is the kernel of
// port_from_cuda.cl, the queue is in-order, and neither vector is empty.
std::vector<cl_int> port_from_cuda(const cl::Context& context, cl::CommandQueue& queue,
                                   cl::Kernel& tally, const std::vector<cl_uint>& words,
                                   const std::vector<cl_uint>& codes);
