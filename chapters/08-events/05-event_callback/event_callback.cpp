#include "event_callback.hpp"

// TODO: write the function that the driver will call.

void event_callback(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& out,
                    std::vector<float>& results, Notify notify) {
  // TODO: enqueue the kernel and the read, register the callback, and flush the queue.
}
