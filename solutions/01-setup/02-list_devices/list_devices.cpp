#include "list_devices.hpp"

std::vector<cl_device_id> list_devices() {
  // SOLUTION
  cl_uint platform_count = 0;
  if (clGetPlatformIDs(0, nullptr, &platform_count) != CL_SUCCESS) return {};
  std::vector<cl_platform_id> platforms(platform_count);
  if (clGetPlatformIDs(platform_count, platforms.data(), nullptr) != CL_SUCCESS) return {};

  std::vector<cl_device_id> all;
  for (cl_platform_id platform : platforms) {
    // A platform without devices gives CL_DEVICE_NOT_FOUND. The next one may have devices.
    cl_uint count = 0;
    cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (status != CL_SUCCESS) continue;
    std::vector<cl_device_id> devices(count);
    status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
    if (status == CL_SUCCESS) all.insert(all.end(), devices.begin(), devices.end());
  }
  return all;
  // SKELETON
  //: // TODO: get the platforms, then get each one's devices and add them to the list.
  //: return {};
  // END
}
