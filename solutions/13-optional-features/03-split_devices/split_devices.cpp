#include "split_devices.hpp"

std::vector<cl::Device> split(cl::Device device, cl_uint units) {
  // SOLUTION
  const auto schemes = device.getInfo<CL_DEVICE_PARTITION_PROPERTIES>();
  const bool offered = std::count(schemes.begin(), schemes.end(), CL_DEVICE_PARTITION_EQUALLY) > 0;
  if (!offered || device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() / units < 2) return {device};

  const auto each = static_cast<cl_device_partition_property>(units);
  const cl_device_partition_property equally[] = {CL_DEVICE_PARTITION_EQUALLY, each, 0};
  std::vector<cl::Device> parts;
  device.createSubDevices(equally, &parts);
  return parts;
  // SKELETON
  //: // TODO: ask whether the device can be split like this, and split it if so.
  //: return {};
  // END
}

std::vector<float> share_job(const std::vector<cl::Device>& devices, const std::string& source,
                             const std::vector<float>& in) {
  std::vector<float> out(in.size());
  // SOLUTION
  const cl::Context context(devices);
  const cl::Program program(context, source);
  program.build("-cl-std=CL1.2");  // For every device of the context.
  cl::Kernel kernel(program, "scale");

  std::vector<cl::CommandQueue> queues;
  for (std::size_t d = 0; d < devices.size(); ++d) {
    const std::size_t first = in.size() * d / devices.size();
    const std::size_t count = in.size() * (d + 1) / devices.size() - first;
    if (count == 0) continue;
    const std::size_t bytes = count * sizeof(float);

    // OpenCL keeps a released buffer until the commands that use it have finished.
    const cl::Buffer input(context, CL_MEM_READ_ONLY, bytes);
    const cl::Buffer output(context, CL_MEM_WRITE_ONLY, bytes);
    kernel.setArg(0, input);
    kernel.setArg(1, output);
    const cl::CommandQueue& queue = queues.emplace_back(context, devices[d]);
    queue.enqueueWriteBuffer(input, CL_FALSE, 0, bytes, &in[first]);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(count));
    queue.enqueueReadBuffer(output, CL_FALSE, 0, bytes, &out[first]);
    queue.flush();
  }
  for (const cl::CommandQueue& queue : queues) queue.finish();
  // SKELETON
  //: // TODO: make a context with all the devices, and build the program.
  //: // TODO: give each device a queue, two buffers and its share, enqueue the work, and flush.
  //: // TODO: wait for them all.
  // END
  return out;
}
