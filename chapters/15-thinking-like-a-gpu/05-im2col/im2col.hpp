#pragma once

#include <algorithm>
#include <cstddef>

#include "ocl/bindings.hpp"

struct LayerShape {
  cl_int width = 0;
  cl_int height = 0;
  cl_int in_channels = 0;
  cl_int out_channels = 0;
  cl_int radius = 0;  // A filter has 2 * radius + 1 rows, of as many weights.
};

// Enqueues the layer as `unfold`, which is the kernel of im2col.cl, followed by `gemm`. The queue
// is in-order, and the caller waits for it.
void im2col(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& unfold,
            cl::Kernel& gemm, const LayerShape& layer, const cl::Buffer& in,
            const cl::Buffer& filters, const cl::Buffer& out);
