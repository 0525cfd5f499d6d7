#include "autotune.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// SOLUTION
// A kernel's limit for a group is never above its device's, so it stands for both.
static bool fits(const Candidate& candidate, const cl::Device& device) {
  const cl::Kernel& kernel = candidate.kernel;
  const size_t largest_group = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
  const cl_ulong local_bytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device);
  return candidate.group <= largest_group &&
         local_bytes <= device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
}

// Returns the launch's time in nanoseconds.
static cl_ulong run(const Candidate& candidate, cl::CommandQueue& queue) {
  cl::Event done;
  queue.enqueueNDRangeKernel(candidate.kernel, cl::NullRange, cl::NDRange(candidate.items),
                             cl::NDRange(candidate.group), nullptr, &done);
  done.wait();
  return done.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
         done.getProfilingInfo<CL_PROFILING_COMMAND_START>();
}

static bool is_right(const Candidate& candidate, cl::CommandQueue& queue, const cl::Buffer& out,
                     const std::vector<float>& expected) {
  const size_t bytes = expected.size() * sizeof(float);
  // Otherwise an earlier candidate's results would cover for any that this one leaves out.
  queue.enqueueFillBuffer(out, std::nanf(""), 0, bytes);
  run(candidate, queue);
  std::vector<float> found(expected.size());
  queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, found.data());
  const auto close = [](float a, float b) { return std::abs(a - b) <= 0.001F; };  // False for NaN.
  return std::equal(found.begin(), found.end(), expected.begin(), close);
}

static cl_ulong median_time(const Candidate& candidate, cl::CommandQueue& queue) {
  std::array<cl_ulong, 5> times{};
  for (cl_ulong& time : times) time = run(candidate, queue);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}
// SKELETON
//: // TODO: functions that say whether a candidate fits, whether it is right, and how long it takes.
// END

std::optional<std::size_t> autotune(const cl::Device& device, cl::CommandQueue& queue,
                                    const std::vector<Candidate>& candidates, const cl::Buffer& out,
                                    const std::vector<float>& expected) {
  // SOLUTION
  std::optional<size_t> best;
  cl_ulong best_time = 0;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (!fits(candidates[i], device)) continue;
    try {
      if (!is_right(candidates[i], queue, out, expected)) continue;  // It also warms up.
      const cl_ulong time = median_time(candidates[i], queue);
      if (!best || time < best_time) {
        best = i;
        best_time = time;
      }
    } catch (const cl::Error&) {
      continue;  // A driver may refuse a launch that is within every limit that it tells of.
    }
  }
  return best;
  // SKELETON
  //: // TODO: try each candidate, and remember the fastest of those that work.
  //: return std::nullopt;
  // END
}
