#include "user_event.hpp"

std::vector<float> user_event(const cl::Context& context, cl::CommandQueue& queue,
                              cl::Kernel& kernel, const cl::Buffer& out, std::size_t n,
                              const std::function<void()>& load_input) {
  // TODO: enqueue the kernel and the read behind a user event, load the input, set the event.
  return {};
}
