// Asks the device what it has, and uses what it finds: a binary, a sub-device and a native kernel.
#include "ocl/api3.hpp"
// That header comes first: it chooses the version for the other headers.
#include <algorithm>
#include <exception>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

constexpr std::size_t kCount = 6;
constexpr std::size_t kBytes = kCount * sizeof(cl_int);

void show_features(const cl::Device& device) {
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  const int major_version = version.at(7) - '0';
  bool uneven_groups = major_version == 2;  // Missing in 1.2, and required in 2.x.
  if (major_version >= 3) {
    cl_bool offered = CL_FALSE;
    device.getInfo(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, &offered);
    uneven_groups = offered == CL_TRUE;
  }
  std::cout << version << "\n  non-uniform groups: " << (uneven_groups ? "yes" : "no")
            << "\n  built-in kernels: " << device.getInfo<CL_DEVICE_BUILT_IN_KERNELS>()
            << "\n  extensions: " << device.getInfo<CL_DEVICE_EXTENSIONS>() << '\n';
}

cl::Program by_way_of_a_binary(const cl::Context& context, const cl::Device& device) {
  const cl::Program program(context, ocl::read_source(EXAMPLES_FOLDER "/asking.cl"));
  program.build("-cl-std=CL1.2");
  const cl::Program::Binaries binaries = program.getInfo<CL_PROGRAM_BINARIES>();
  std::cout << "The binary has " << binaries.front().size() << " bytes.\n";

  cl::Program loaded(context, {device}, binaries);
  loaded.build("-cl-std=CL1.2");
  return loaded;
}

void split_off_one_unit(cl::Device device) {
  const auto schemes = device.getInfo<CL_DEVICE_PARTITION_PROPERTIES>();
  const cl_device_partition_property units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  if (std::count(schemes.begin(), schemes.end(), CL_DEVICE_PARTITION_BY_COUNTS) == 0 || units < 2) {
    std::cout << "The device cannot be split by counts.\n";
    return;
  }
  const cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, units - 1, 1,
                                              CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  std::vector<cl::Device> parts;
  device.createSubDevices(how, &parts);
  for (const cl::Device& part : parts)
    std::cout << "Compute units in a part: " << part.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() << '\n';
}

struct Reversal {
  std::size_t count;
  void* values;  // A handle when it is enqueued, and a pointer when it runs.
};

void CL_CALLBACK reverse_values(void* block) {
  const Reversal& args = *static_cast<Reversal*>(block);
  auto* values = static_cast<cl_int*>(args.values);
  std::reverse(values, values + args.count);
}

// Returns whether the device can do that.
bool reverse_natively(const cl::CommandQueue& queue, const cl::Buffer& buffer) {
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
  const cl_device_exec_capabilities kinds = device.getInfo<CL_DEVICE_EXECUTION_CAPABILITIES>();
  const bool runs_native = (kinds & CL_EXEC_NATIVE_KERNEL) != 0;
  if (!runs_native) return false;

  Reversal args{kCount, buffer()};
  const std::vector<cl::Memory> buffers{buffer};
  const std::vector<const void*> places{&args.values};
  queue.enqueueNativeKernel(reverse_values, {&args, sizeof(args)}, &buffers, &places);
  return true;
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    show_features(device);
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, kBytes);
    cl::Kernel kernel(by_way_of_a_binary(context, device), "count_up");
    kernel.setArg(0, buffer);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(kCount));
    const bool reversed = reverse_natively(queue, buffer);

    std::vector<cl_int> values(kCount);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, kBytes, values.data());
    if (!reversed) std::reverse(values.begin(), values.end());
    std::cout << (reversed ? "Reversed by a native kernel:" : "Reversed by the host:");
    for (const cl_int value : values) std::cout << ' ' << value;
    std::cout << '\n';
    split_off_one_unit(device);

    std::vector<cl_int> expected(kCount);
    std::iota(expected.rbegin(), expected.rend(), 0);
    return values == expected ? 0 : 1;
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << ocl::error_name(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
