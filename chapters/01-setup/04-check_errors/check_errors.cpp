#include "check_errors.hpp"

void check_status(cl_int status, const std::string& function) {
  // TODO: throw CallFailed unless the status is CL_SUCCESS.
}

cl_uint total_compute_units() {
  // TODO: each of these five calls returns a status, and nothing checks it.
  cl_uint platform_count = 0;
  clGetPlatformIDs(0, nullptr, &platform_count);
  std::vector<cl_platform_id> platforms(platform_count);
  clGetPlatformIDs(platform_count, platforms.data(), nullptr);

  cl_uint total = 0;
  for (cl_platform_id platform : platforms) {
    cl_uint count = 0;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    std::vector<cl_device_id> devices(count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);

    for (cl_device_id device : devices) {
      cl_uint units = 0;
      clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(units), &units, nullptr);
      total += units;
    }
  }
  return total;
}
