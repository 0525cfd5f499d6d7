#include "radix_sort.hpp"

std::vector<cl_uint> radix_sort(const cl::Context& context, cl::CommandQueue& queue,
                                SortKernels& kernels, const std::vector<cl_uint>& keys,
                                size_t group_size) {
  const size_t bytes = keys.size() * sizeof(cl_uint);
  const size_t groups = (keys.size() + group_size - 1) / group_size;
  const cl::NDRange all_items(groups * group_size);
  const cl::NDRange one_group(group_size);

  cl::Buffer from(context, CL_MEM_READ_WRITE, bytes);
  cl::Buffer to(context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueWriteBuffer(from, CL_TRUE, 0, bytes, keys.data());

  // TODO: make the buffers for the counts and the starts.
  // TODO: for each digit, from the lowest: count, scan and scatter. End with the keys in `from`.

  std::vector<cl_uint> sorted(keys.size());
  queue.enqueueReadBuffer(from, CL_TRUE, 0, bytes, sorted.data());
  return sorted;
}
