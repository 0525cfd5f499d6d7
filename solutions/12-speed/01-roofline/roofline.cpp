#include "roofline.hpp"

#include <algorithm>

// SOLUTION
static double milliseconds(const cl::Event& event) {
  event.wait();
  const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  return static_cast<double>(end - start) / 1e6;
}
// SKELETON
//: // TODO: a function that waits for an event, and returns its command's time.
// END

Measurement roofline(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& in,
                     const std::vector<float>& values, int steps, int runs,
                     const Ceilings& ceilings) {
  // SOLUTION
  const size_t n = values.size();
  cl::Event sent;
  queue.enqueueWriteBuffer(in, CL_TRUE, 0, n * sizeof(float), values.data(), nullptr, &sent);

  const auto timed_launch = [&] {
    cl::Event done;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(n), cl::NullRange, nullptr,
                               &done);
    return milliseconds(done);
  };
  timed_launch();  // The warm-up pays for all that happens only once.
  std::vector<double> times(runs);
  std::generate(times.begin(), times.end(), timed_launch);
  std::sort(times.begin(), times.end());
  const double median_ms = times[runs / 2];

  const double bytes = 2.0 * sizeof(float) * static_cast<double>(n);
  const double operations = 2.0 * steps * static_cast<double>(n);
  const double intensity = operations / bytes;
  // Something per nanosecond is as many gigas per second.
  const double median_ns = median_ms * 1e6;
  return {.upload_ms = milliseconds(sent),
          .kernel_ms = median_ms,
          .gb_per_s = bytes / median_ns,
          .gflop_per_s = operations / median_ns,
          .roof_gflop_per_s = std::min(ceilings.gflop_per_s, intensity * ceilings.gb_per_s)};
  // SKELETON
  //: // TODO: upload, warm up, time the runs, and work out the figures.
  //: return {};
  // END
}
