#include "scan_full.hpp"

// SOLUTION
namespace {

// Enqueues the scan of the n ints of `in`, and returns the buffer that will hold it.
cl::Buffer enqueue_scan(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& scan_tiles,
                        cl::Kernel& add_offsets, const cl::Buffer& in, size_t n,
                        size_t group_size) {
  const size_t groups = (n + group_size - 1) / group_size;
  const cl::NDRange global(groups * group_size);
  const cl::NDRange local(group_size);
  cl::Buffer out(context, CL_MEM_READ_WRITE, n * sizeof(int));
  const cl::Buffer totals(context, CL_MEM_READ_WRITE, groups * sizeof(int));

  scan_tiles.setArg(0, in);
  scan_tiles.setArg(1, out);
  scan_tiles.setArg(2, totals);
  scan_tiles.setArg(3, cl::Local(group_size * sizeof(int)));
  scan_tiles.setArg(4, static_cast<cl_int>(n));
  queue.enqueueNDRangeKernel(scan_tiles, cl::NullRange, global, local);
  if (groups == 1) return out;

  // This call sets the kernels' arguments too, so those of add_offsets must be set after it.
  const cl::Buffer offsets =
      enqueue_scan(context, queue, scan_tiles, add_offsets, totals, groups, group_size);
  add_offsets.setArg(0, out);
  add_offsets.setArg(1, offsets);
  add_offsets.setArg(2, static_cast<cl_int>(n));
  queue.enqueueNDRangeKernel(add_offsets, cl::NullRange, global, local);
  return out;
}

}  // namespace
// SKELETON
//: // TODO: write a function that scans one buffer into another, and calls itself for the totals.
// END

std::vector<int> scan_full(const cl::Context& context, cl::CommandQueue& queue,
                           cl::Kernel& scan_tiles, cl::Kernel& add_offsets,
                           const std::vector<int>& values, size_t group_size) {
  // SOLUTION
  const size_t bytes = values.size() * sizeof(int);
  const cl::Buffer in(context, CL_MEM_READ_ONLY, bytes);
  queue.enqueueWriteBuffer(in, CL_FALSE, 0, bytes, values.data());

  const cl::Buffer scanned =
      enqueue_scan(context, queue, scan_tiles, add_offsets, in, values.size(), group_size);

  std::vector<int> result(values.size());
  queue.enqueueReadBuffer(scanned, CL_TRUE, 0, bytes, result.data());
  return result;
  // SKELETON
  //: // TODO: send the values, scan them, and read the result.
  //: return {};
  // END
}
