// Looks at the drivers for `workbook doctor`, in a process that a broken one may crash.
// With a library's name, it loads that. With none, it prints a line for each device.
#include <cstdio>
#include <vector>

#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "os/files.hpp"
#include "os/os.hpp"

namespace {

void load_driver(const char* name) {
  void* library = workbook::os::load_library(workbook::to_path(name));
  if (library == nullptr) throw std::runtime_error(workbook::os::load_error());
  if (workbook::os::find_symbol(library, "clGetExtensionFunctionAddress") == nullptr)
    throw std::runtime_error("it is not an OpenCL driver");
}

void print_devices() {
  constexpr cl_uint kMost = 64;
  std::vector<cl_platform_id> platforms(kMost);
  cl_uint count = 0;
  ocl::check(clGetPlatformIDs(kMost, platforms.data(), &count), "clGetPlatformIDs");
  platforms.resize(std::min(count, kMost));
  for (cl_platform_id platform : platforms) {
    std::vector<cl_device_id> devices(kMost);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, kMost, devices.data(), &count) != CL_SUCCESS)
      continue;
    devices.resize(std::min(count, kMost));
    for (cl_device_id device : devices)
      std::printf("%s (%s)\n", ocl::device_name(device).c_str(),
                  ocl::platform_name(device).c_str());
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    argc > 1 ? load_driver(argv[1]) : print_devices();
    return 0;
  } catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return 1;
  }
}
