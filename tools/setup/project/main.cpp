// Runs a kernel from kernels.cl. Usage: app [PART_OF_A_DEVICE'S_NAME]
#include <CL/opencl.hpp>
#include <fstream>
#include <iostream>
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

void run(const cl::Device& device) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program(context, read_source(KERNEL_FILE));
  program.build("-cl-std=CL1.2");

  std::vector<float> values = {1, 2, 3, 4, 5};
  const size_t bytes = values.size() * sizeof(float);
  const cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, values.data());

  cl::Kernel scale(program, "scale");
  scale.setArg(0, buffer);
  scale.setArg(1, 10.0F);
  scale.setArg(2, static_cast<cl_int>(values.size()));
  queue.enqueueNDRangeKernel(scale, cl::NullRange, cl::NDRange(values.size()));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, values.data());

  std::cout << device.getInfo<CL_DEVICE_NAME>() << " says:";
  for (const float value : values) std::cout << ' ' << value;
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(choose_device(argc > 1 ? argv[1] : ""));
    return 0;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog()) std::cerr << log << '\n';
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with error " << error.err() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
