#include "device_enqueue.hpp"

cl::CommandQueue make_device_queue(const cl::Context& context, const cl::Device& device) {
  // TODO: ask the device. If it has the feature, create its default queue, and return that.
  return {};
}
