#include "split_devices.hpp"

std::vector<cl::Device> split(cl::Device device, cl_uint units) {
  // TODO: ask whether the device can be split like this, and split it if so.
  return {};
}

std::vector<float> share_job(const std::vector<cl::Device>& devices, const std::string& source,
                             const std::vector<float>& in) {
  std::vector<float> out(in.size());
  // TODO: make a context with all the devices, and build the program.
  // TODO: give each device a queue, two buffers and its share, enqueue the work, and flush.
  // TODO: wait for them all.
  return out;
}
