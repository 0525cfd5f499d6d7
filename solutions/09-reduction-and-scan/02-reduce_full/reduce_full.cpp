#include "reduce_full.hpp"

float reduce_full(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& sum_groups,
                  const std::vector<float>& values, size_t group_size) {
  // SOLUTION
  size_t n = values.size();
  cl::Buffer in(context, CL_MEM_READ_ONLY, n * sizeof(float));
  queue.enqueueWriteBuffer(in, CL_FALSE, 0, n * sizeof(float), values.data());

  while (n > 1) {
    const size_t groups = (n + group_size - 1) / group_size;
    const cl::Buffer partial(context, CL_MEM_READ_WRITE, groups * sizeof(float));
    sum_groups.setArg(0, in);
    sum_groups.setArg(1, partial);
    sum_groups.setArg(2, cl::Local(group_size * sizeof(float)));
    sum_groups.setArg(3, static_cast<cl_int>(n));
    queue.enqueueNDRangeKernel(sum_groups, cl::NullRange, cl::NDRange(groups * group_size),
                               cl::NDRange(group_size));
    // This releases the old input, which OpenCL keeps until the launch is done with it.
    in = partial;
    n = groups;
  }

  float sum = 0;
  queue.enqueueReadBuffer(in, CL_TRUE, 0, sizeof sum, &sum);
  return sum;
  // SKELETON
  //: // TODO: send the values, launch sum_groups until one value is left, and read that one.
  //: return 0;
  // END
}
