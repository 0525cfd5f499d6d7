// The plain OpenCL program that sanitize_benchmark runs. It prints its peak memory in KiB.
//   sanitize_workload product SIDE LAUNCHES KERNEL_FILE
//   sanitize_workload commands COUNT
#include <sys/resource.h>

#include <cstdio>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "os/files.hpp"

namespace {

void multiply(const cl::Context& context, int side, int launches, const std::string& source) {
  constexpr int kTile = 16;
  cl::Kernel kernel(cl::Program(context, source, true), "matmul_tiled");
  std::vector<float> values(static_cast<std::size_t>(side) * side, 1);
  const std::size_t bytes = sizeof(float) * values.size();
  const cl::Buffer input(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, values.data());
  const cl::Buffer output(context, CL_MEM_WRITE_ONLY, bytes);
  const cl::CommandQueue queue(context);
  for (const cl_uint position : {0, 1, 2}) kernel.setArg(position, position < 2 ? input : output);
  for (const cl_uint position : {3, 4, 5}) kernel.setArg(position, side);
  for (int launch = 0; launch < launches; ++launch) {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(side, side), {kTile, kTile});
    queue.enqueueReadBuffer(output, CL_TRUE, 0, bytes, values.data());
  }
  if (values.back() != static_cast<float>(side)) throw std::runtime_error("the product is wrong");
}

// Rounds of a write, a launch and a read, with a wait after every hundredth.
void enqueue_many(const cl::Context& context, int count) {
  const cl::Program program(context,
                            "kernel void add_one(global int* v) { ++v[get_global_id(0)]; }", true);
  cl::Kernel kernel(program, "add_one");
  const std::vector<int> ones(16, 1);
  std::vector<int> results(ones.size());
  const std::size_t bytes = sizeof(int) * ones.size();
  const cl::Buffer buffer(context, CL_MEM_READ_WRITE, bytes);
  const cl::CommandQueue queue(context);
  kernel.setArg(0, buffer);
  for (int round = 1; 3 * round <= count; ++round) {
    queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, ones.data());
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(ones.size()));
    queue.enqueueReadBuffer(buffer, CL_FALSE, 0, bytes, results.data());
    if (round % 100 == 0) queue.finish();
  }
  queue.finish();
  if (results.back() != 2) throw std::runtime_error("the result is wrong");
}

}  // namespace

int main(int count, char** words) {
  try {
    const std::vector<std::string> arguments(words, words + count);
    const cl::Context context{cl::Device(ocl::choose_device())};
    if (arguments.at(1) == "product") {
      multiply(context, std::stoi(arguments.at(2)), std::stoi(arguments.at(3)),
               workbook::read_file(workbook::to_path(arguments.at(4))));
    } else {
      enqueue_many(context, std::stoi(arguments.at(2)));
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%ld\n", usage.ru_maxrss);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sanitize_workload: %s\n", error.what());
    return 1;
  }
}
