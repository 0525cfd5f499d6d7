// Asks a device two questions properly, and a third with a variable of the wrong type.
#include <iostream>

#include "ocl/api.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"

namespace {

void ask_properly(cl_device_id device) {
  cl_ulong largest = 0;
  cl_int status =
      clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(largest), &largest, nullptr);
  ocl::check(status, "clGetDeviceInfo");
  std::cout << "  largest block of memory: " << largest << " bytes\n";

  cl_device_type type = 0;
  status = clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr);
  ocl::check(status, "clGetDeviceInfo");
  const bool is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0;
  std::cout << "  a CPU: " << (is_cpu ? "yes" : "no") << "\n";
}

// Returns the status of a call that passes a variable of 4 bytes for a result of 8 bytes.
cl_int ask_wrongly(cl_device_id device) {
  cl_uint too_small = 0;
  try {
    const cl_int status = clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(too_small),
                                          &too_small, nullptr);
    ocl::check(status, "clGetDeviceInfo");
    return CL_SUCCESS;
  } catch (const ocl::Error& error) {
    std::cout << "  with a cl_uint: " << error.what() << "\n";
    return error.code();
  }
}

}  // namespace

int main() {
  try {
    cl_device_id device = ocl::choose_device();
    std::cout << ocl::device_name(device) << "\n";
    ask_properly(device);
    return ask_wrongly(device) == CL_INVALID_VALUE ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
