// By how many degrees must a house be heated each day to reach 18 °C? Two kernels in a row compute
// the answer, with the C++ bindings.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

std::vector<float> heating(const cl::Device& device, const std::string& source,
                           const std::vector<float>& outdoors) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program(context, source);
  program.build("-cl-std=CL1.2");
  cl::Kernel rescale(program, "rescale");

  const size_t bytes = outdoors.size() * sizeof(float);
  const cl::Buffer in(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer degrees(context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueWriteBuffer(in, CL_TRUE, 0, bytes, outdoors.data());

  const auto n = static_cast<cl_int>(outdoors.size());
  rescale.setArg(0, in);
  rescale.setArg(1, degrees);
  rescale.setArg(2, -1.0F);
  rescale.setArg(3, 18.0F);
  rescale.setArg(4, n);
  const size_t local = 64;
  const size_t global = (outdoors.size() + local - 1) / local * local;
  queue.enqueueNDRangeKernel(rescale, cl::NullRange, cl::NDRange(global), cl::NDRange(local));

  cl::Kernel at_least(program, "at_least");
  at_least.setArg(0, degrees);
  at_least.setArg(1, 0.0F);
  at_least.setArg(2, n);
  queue.enqueueNDRangeKernel(at_least, cl::NullRange, cl::NDRange(global), cl::NDRange(local));

  std::vector<float> result(outdoors.size());
  queue.enqueueReadBuffer(degrees, CL_TRUE, 0, bytes, result.data());
  return result;
}

// Prints the results for one week, and returns whether they are right.
bool show_week() {
  const std::vector<float> outdoors = {4, -2, 11, 18, 23, 15, 20};
  const std::vector<float> degrees = heating(
      cl::Device(ocl::choose_device()), ocl::read_source(EXAMPLES_FOLDER "/rescale.cl"), outdoors);
  bool right = true;
  std::printf("outdoors  heating\n");
  for (size_t day = 0; day < outdoors.size(); ++day) {
    std::printf("%8g %8g\n", outdoors[day], degrees[day]);
    right = right && degrees[day] == std::max(18 - outdoors[day], 0.0F);
  }
  return right;
}

}  // namespace

int main() {
  try {
    return show_week() ? 0 : 1;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog()) std::fprintf(stderr, "%s\n", log.c_str());
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "%s failed with %s\n", error.what(), ocl::error_name(error.err()).c_str());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}
