#include "attention.hpp"

void attention(const cl::Context& context, cl::CommandQueue& queue, AttentionKernels& kernels,
               const cl::Buffer& q, const cl::Buffer& k, const cl::Buffer& v, const cl::Buffer& out,
               int n, int size, int heads) {
  // SOLUTION
  const auto launch = [&](cl::Kernel& kernel, const cl::NDRange& global, const cl::NDRange& local,
                          const auto&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);
  };
  constexpr size_t kGroup = 64;
  const size_t rows = static_cast<size_t>(heads) * n;
  // OpenCL keeps a released buffer until the commands that use it have finished.
  const cl::Buffer scores(context, CL_MEM_READ_WRITE, rows * n * sizeof(float));
  const cl::Buffer shares(context, CL_MEM_READ_WRITE, rows * n * sizeof(float));

  launch(kernels.score, cl::NDRange(n, n, heads), cl::NullRange, q, k, scores, n, size, heads);
  launch(kernels.softmax, cl::NDRange(rows * kGroup), cl::NDRange(kGroup), scores, shares, n,
         cl::Local(kGroup * sizeof(float)));
  launch(kernels.blend, cl::NDRange(size, n, heads), cl::NullRange, shares, v, out, n, size, heads);
  // SKELETON
  //: // TODO: make buffers for the scores and the shares, and launch the three kernels.
  // END
}
