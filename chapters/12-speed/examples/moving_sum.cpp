// Times three kernels for one job: in two ways that mislead, and in one that does not.
// An argument picks the device by a part of its name.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

constexpr size_t kOutputs = size_t{1} << 24;
constexpr size_t kBytes = kOutputs * sizeof(float);

struct Way {
  const char* name;
  size_t outputs_each;
  size_t group;
};

template <typename Action>
double milliseconds_of(const Action& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  const auto end = std::chrono::steady_clock::now();
  return std::chrono::duration<double, std::milli>(end - start).count();
}

// in[i] is i % 7, so a window lacks just the two values that follow it.
void verify(const cl::CommandQueue& queue, const cl::Buffer& out, const Way& way) {
  std::vector<float> found(kOutputs);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, kBytes, found.data());
  for (size_t i = 0; i < kOutputs; ++i) {
    if (found[i] != static_cast<float>(21 - (i + 5) % 7 - (i + 6) % 7))
      throw std::runtime_error(std::string(way.name) + " is wrong at " + std::to_string(i));
  }
}

void measure(const cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& in,
             const cl::Buffer& out, const Way& way) {
  cl::Kernel kernel(program, way.name);
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  const auto enqueue = [&] {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(kOutputs / way.outputs_each),
                               cl::NDRange(way.group));
  };
  const auto run = [&] {
    enqueue();
    queue.finish();
  };
  queue.enqueueFillBuffer(out, -1.0F, 0, kBytes);
  queue.finish();

  const double first = milliseconds_of(run);
  verify(queue, out, way);
  std::array<double, 9> times{};
  for (double& time : times) time = milliseconds_of(run);
  std::sort(times.begin(), times.end());
  const double median = times[times.size() / 2];

  const double no_wait = milliseconds_of(enqueue);
  queue.finish();
  std::printf("%-14s%10.3f%12.2f%9.2f%8.1f\n", way.name, no_wait, first, median,
              2 * kBytes / median / 1e6);
}

void compare(const cl::Device& device) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program(
      ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/moving_sum.cl")));
  std::vector<float> values(kOutputs + 4);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 7);
  const cl::Buffer in(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                      values.size() * sizeof(float), values.data());
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, kBytes);

  std::printf("Milliseconds on %s\n", ocl::device_name(device()).c_str());
  std::printf("%-14s%10s%12s%9s%8s\n", "", "no wait", "first run", "median", "GB/s");
  for (const Way& way : {Way{"one_each", 1, 256}, {"four_each", 4, 256}, {"stretch_each", 4096, 1}})
    measure(queue, program, in, out, way);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    compare(cl::Device(ocl::choose_device(argc > 1 ? argv[1] : "")));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
