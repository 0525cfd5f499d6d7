#include "profile_kernel.hpp"

KernelTimes profile_kernel(const cl::Context& context, const cl::Device& device, cl::Kernel& kernel,
                           std::size_t n) {
  // TODO: make a queue with profiling enabled, run the kernel, and ask its event.
  return {};
}
