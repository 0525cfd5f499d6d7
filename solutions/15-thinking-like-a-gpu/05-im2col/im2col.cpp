#include "im2col.hpp"

void im2col(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& unfold,
            cl::Kernel& gemm, const LayerShape& layer, const cl::Buffer& in,
            const cl::Buffer& filters, const cl::Buffer& out) {
  // SOLUTION
  const cl_int side = 2 * layer.radius + 1;
  const cl_int pixels = layer.width * layer.height;
  const cl_int terms = layer.in_channels * side * side;
  // OpenCL keeps the buffer until the commands that use it have finished.
  const cl::Buffer columns(context, CL_MEM_READ_WRITE, sizeof(float) * terms * pixels);

  unfold.setArg(0, in);
  unfold.setArg(1, columns);
  unfold.setArg(2, layer.width);
  unfold.setArg(3, layer.height);
  unfold.setArg(4, layer.in_channels);
  unfold.setArg(5, layer.radius);
  queue.enqueueNDRangeKernel(unfold, cl::NullRange, cl::NDRange(pixels, terms));

  gemm.setArg(0, filters);
  gemm.setArg(1, columns);
  gemm.setArg(2, out);
  gemm.setArg(3, layer.out_channels);
  gemm.setArg(4, pixels);
  gemm.setArg(5, terms);
  queue.enqueueNDRangeKernel(gemm, cl::NullRange, cl::NDRange(pixels, layer.out_channels));
  // SKELETON
  //: // TODO: unfold `in` into a new buffer, and multiply the filters with that matrix.
  // END
}
