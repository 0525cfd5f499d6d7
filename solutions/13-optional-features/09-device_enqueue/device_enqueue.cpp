#include "device_enqueue.hpp"

// SOLUTION
namespace {

bool has_device_enqueue(const cl::Device& device) {
  const int major_version = device.getInfo<CL_DEVICE_VERSION>().at(7) - '0';
  if (major_version < 3) return major_version == 2;
  cl_device_device_enqueue_capabilities offered = 0;
  device.getInfo(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, &offered);
  return (offered & CL_DEVICE_QUEUE_SUPPORTED) != 0;
}

}  // namespace

// SKELETON
// END
cl::CommandQueue make_device_queue(const cl::Context& context, const cl::Device& device) {
  // SOLUTION
  if (!has_device_enqueue(device)) return {};
  const cl_queue_properties properties[] = {
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  cl_int status = CL_SUCCESS;
  cl::CommandQueue queue(
      clCreateCommandQueueWithProperties(context(), device(), properties, &status));
  ocl::check(status, "clCreateCommandQueueWithProperties");
  return queue;
  // SKELETON
  //: // TODO: ask the device. If it has the feature, create its default queue, and return that.
  //: return {};
  // END
}
