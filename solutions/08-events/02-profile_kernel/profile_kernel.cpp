#include "profile_kernel.hpp"

KernelTimes profile_kernel(const cl::Context& context, const cl::Device& device, cl::Kernel& kernel,
                           std::size_t n) {
  // SOLUTION
  const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  cl::Event done;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(n), cl::NullRange, nullptr, &done);
  done.wait();

  const cl_ulong queued = done.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>();
  const cl_ulong start = done.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong end = done.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  // The readings are huge and their differences small, so subtract before converting.
  return {.waiting_ms = static_cast<double>(start - queued) / 1e6,
          .running_ms = static_cast<double>(end - start) / 1e6};
  // SKELETON
  //: // TODO: make a queue with profiling enabled, run the kernel, and ask its event.
  //: return {};
  // END
}
