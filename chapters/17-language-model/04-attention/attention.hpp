#pragma once

#include "ocl/bindings.hpp"

// None of them has its arguments set.
struct AttentionKernels {
  cl::Kernel score;    // From attention.cl.
  cl::Kernel softmax;  // From the check: (in, out, int columns, local float* scratch).
  cl::Kernel blend;    // From attention.cl.
};

// Enqueues the work that fills `out`. Each of the four buffers has heads × n × size floats. The
// queue is in-order.
void attention(const cl::Context& context, cl::CommandQueue& queue, AttentionKernels& kernels,
               const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v, const cl::Buffer& out,
               int n, int size, int heads);
