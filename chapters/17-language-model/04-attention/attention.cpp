#include "attention.hpp"

void attention(const cl::Context& context, cl::CommandQueue& queue, AttentionKernels& kernels,
               const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v, const cl::Buffer& out,
               int n, int size, int heads) {
  // TODO: make buffers for the scores and the shares, and launch the three kernels.
}
