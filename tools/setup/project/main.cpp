// Runs a kernel from kernels.cl. Usage: app [PART_OF_A_DEVICE'S_NAME]
#include <CL/opencl.hpp>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

// A GPU if there is one, and else the first device.
cl::Device choose_device(const std::string& part) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  cl::Device chosen;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (device.getInfo<CL_DEVICE_NAME>().find(part) == std::string::npos) continue;
      if ((device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0) return device;
      if (chosen() == nullptr) chosen = device;
    }
  }
  if (chosen() == nullptr) throw std::runtime_error("no device's name contains \"" + part + "\"");
  return chosen;
}

std::string read_source(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string error_name(cl_int code) {
#define NAMED(error) \
  { error, #error }
  static const std::map<cl_int, std::string> names = {
      NAMED(CL_DEVICE_NOT_FOUND),
      NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      NAMED(CL_OUT_OF_RESOURCES),
      NAMED(CL_OUT_OF_HOST_MEMORY),
      NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
      NAMED(CL_MEM_COPY_OVERLAP),
      NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
      NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      NAMED(CL_INVALID_VALUE),
      NAMED(CL_INVALID_DEVICE),
      NAMED(CL_INVALID_CONTEXT),
      NAMED(CL_INVALID_QUEUE_PROPERTIES),
      NAMED(CL_INVALID_COMMAND_QUEUE),
      NAMED(CL_INVALID_HOST_PTR),
      NAMED(CL_INVALID_MEM_OBJECT),
      NAMED(CL_INVALID_BUILD_OPTIONS),
      NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
      NAMED(CL_INVALID_KERNEL_NAME),
      NAMED(CL_INVALID_KERNEL),
      NAMED(CL_INVALID_ARG_INDEX),
      NAMED(CL_INVALID_ARG_VALUE),
      NAMED(CL_INVALID_ARG_SIZE),
      NAMED(CL_INVALID_KERNEL_ARGS),
      NAMED(CL_INVALID_WORK_DIMENSION),
      NAMED(CL_INVALID_WORK_GROUP_SIZE),
      NAMED(CL_INVALID_WORK_ITEM_SIZE),
      NAMED(CL_INVALID_GLOBAL_OFFSET),
      NAMED(CL_INVALID_EVENT_WAIT_LIST),
      NAMED(CL_INVALID_EVENT),
      NAMED(CL_INVALID_OPERATION),
      NAMED(CL_INVALID_BUFFER_SIZE),
      NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
      NAMED(CL_PLATFORM_NOT_FOUND_KHR)};
#undef NAMED
  const auto name = names.find(code);
  return (name != names.end() ? name->second : "an error") + " (" + std::to_string(code) + ")";
}

// The same work in plain C++. A device may round differently, so a small difference is allowed.
void compare_with_reference(const std::vector<float>& input, float factor,
                            const std::vector<float>& result) {
  for (size_t i = 0; i < input.size(); ++i) {
    const float expected = input[i] * factor;
    if (std::abs(result[i] - expected) <= 1e-5F * std::abs(expected)) continue;
    throw std::runtime_error("element " + std::to_string(i) + " is " + std::to_string(result[i]) +
                             ", but should be " + std::to_string(expected));
  }
}

void run(const cl::Device& device) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  const cl::Program program(context, read_source(KERNEL_FILE));
  program.build("-cl-std=CL1.2");

  constexpr float kFactor = 10;
  std::vector<float> input(100'000);
  std::iota(input.begin(), input.end(), 1.0F);
  const size_t bytes = input.size() * sizeof(float);
  const cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, input.data());

  cl::Kernel scale(program, "scale");
  scale.setArg(0, buffer);
  scale.setArg(1, kFactor);
  scale.setArg(2, static_cast<cl_int>(input.size()));
  cl::Event launch;
  queue.enqueueNDRangeKernel(scale, cl::NullRange, cl::NDRange(input.size()), cl::NullRange,
                             nullptr, &launch);
  std::vector<float> result(input.size());
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, result.data());
  compare_with_reference(input, kFactor, result);

  const cl_ulong nanoseconds = launch.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                               launch.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  std::cout << device.getInfo<CL_DEVICE_NAME>() << " says:";
  for (size_t i = 0; i < 5; ++i) std::cout << ' ' << result[i];
  std::cout << "\nAll " << result.size() << " values are right. The kernel took "
            << static_cast<double>(nanoseconds) / 1e6 << " ms.\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(choose_device(argc > 1 ? argv[1] : ""));
    return 0;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog()) std::cerr << log << '\n';
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << error_name(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
