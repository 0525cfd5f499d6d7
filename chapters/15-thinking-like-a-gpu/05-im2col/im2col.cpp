#include "im2col.hpp"

void im2col(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& unfold,
            cl::Kernel& gemm, const LayerShape& layer, const cl::Buffer& in,
            const cl::Buffer& filters, const cl::Buffer& out) {
  // TODO: unfold `in` into a new buffer, and multiply the filters with that matrix.
}
