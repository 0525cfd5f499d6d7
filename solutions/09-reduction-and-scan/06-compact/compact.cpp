#include "compact.hpp"

std::vector<float> compact(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& mark,
                           cl::Kernel& scatter, const ExclusiveScan& scan,
                           const std::vector<float>& values, float limit) {
  // SOLUTION
  const size_t n = values.size();
  const cl::Buffer in(context, CL_MEM_READ_ONLY, n * sizeof(float));
  const cl::Buffer flags(context, CL_MEM_READ_WRITE, n * sizeof(int));
  const cl::Buffer places(context, CL_MEM_READ_WRITE, n * sizeof(int));
  queue.enqueueWriteBuffer(in, CL_FALSE, 0, n * sizeof(float), values.data());

  mark.setArg(0, in);
  mark.setArg(1, flags);
  mark.setArg(2, limit);
  mark.setArg(3, static_cast<cl_int>(n));
  queue.enqueueNDRangeKernel(mark, cl::NullRange, cl::NDRange(n));
  scan(flags, places, n);

  // The last place counts every flag but the last.
  const size_t last = (n - 1) * sizeof(int);
  int last_place = 0;
  int last_flag = 0;
  queue.enqueueReadBuffer(places, CL_FALSE, last, sizeof(int), &last_place);
  queue.enqueueReadBuffer(flags, CL_TRUE, last, sizeof(int), &last_flag);
  std::vector<float> kept(last_place + last_flag);
  if (kept.empty()) return kept;  // There is no such thing as an empty buffer.

  const size_t kept_bytes = kept.size() * sizeof(float);
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, kept_bytes);
  scatter.setArg(0, in);
  scatter.setArg(1, flags);
  scatter.setArg(2, places);
  scatter.setArg(3, out);
  scatter.setArg(4, static_cast<cl_int>(n));
  queue.enqueueNDRangeKernel(scatter, cl::NullRange, cl::NDRange(n));
  queue.enqueueReadBuffer(out, CL_TRUE, 0, kept_bytes, kept.data());
  return kept;
  // SKELETON
  //: // TODO: send the values, mark them, and scan the flags.
  //: // TODO: find out how many are kept, scatter them, and read just those.
  //: return {};
  // END
}
