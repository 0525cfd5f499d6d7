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

  // SOLUTION
  const auto n = static_cast<cl_int>(keys.size());
  const auto length = static_cast<cl_int>(kDigits * groups);
  const cl::Buffer counts(context, CL_MEM_READ_WRITE, length * sizeof(cl_uint));
  const cl::Buffer starts(context, CL_MEM_READ_WRITE, length * sizeof(cl_uint));

  for (cl_int shift = 0; shift < kKeyBits; shift += kDigitBits) {
    kernels.count_digits.setArg(0, from);
    kernels.count_digits.setArg(1, counts);
    kernels.count_digits.setArg(2, n);
    kernels.count_digits.setArg(3, shift);
    queue.enqueueNDRangeKernel(kernels.count_digits, cl::NullRange, all_items, one_group);

    kernels.scan_counts.setArg(0, counts);
    kernels.scan_counts.setArg(1, starts);
    kernels.scan_counts.setArg(2, length);
    queue.enqueueNDRangeKernel(kernels.scan_counts, cl::NullRange, cl::NDRange(1));

    kernels.scatter_keys.setArg(0, from);
    kernels.scatter_keys.setArg(1, starts);
    kernels.scatter_keys.setArg(2, to);
    kernels.scatter_keys.setArg(3, cl::Local(group_size * sizeof(cl_uint)));
    kernels.scatter_keys.setArg(4, n);
    kernels.scatter_keys.setArg(5, shift);
    queue.enqueueNDRangeKernel(kernels.scatter_keys, cl::NullRange, all_items, one_group);

    std::swap(from, to);  // Only the handles change places.
  }
  // SKELETON
  //: // TODO: make the buffers for the counts and the starts.
  //: // TODO: for each digit, from the lowest: count, scan and scatter. End with the keys in `from`.
  // END

  std::vector<cl_uint> sorted(keys.size());
  queue.enqueueReadBuffer(from, CL_TRUE, 0, bytes, sorted.data());
  return sorted;
}
