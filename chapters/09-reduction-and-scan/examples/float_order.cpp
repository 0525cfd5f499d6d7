// Adds 0.1f ten million times, shared among more and more work-items. The exact sum is 1,000,000.015.
#include <cmath>
#include <cstdio>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

constexpr cl_int kTerms = 10'000'000;
constexpr float kTerm = 0.1F;

// The lesson's tree, on the host. The number of sums is a power of two.
float fold(std::vector<float> sums) {
  for (size_t gap = sums.size() / 2; gap > 0; gap /= 2) {
    for (size_t i = 0; i < gap; ++i) sums[i] += sums[i + gap];
  }
  return sums.front();
}

// Returns the total of the largest launch.
float show_totals() {
  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program(
      ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/float_order.cl")));
  cl::Kernel add_copies(program, "add_copies");
  add_copies.setArg(1, kTerm);
  add_copies.setArg(2, kTerms);

  float total = 0;
  std::printf("work-items        total\n");
  for (const size_t items : {1, 16, 256, 4096, 65536}) {
    std::vector<float> sums(items);
    const cl::Buffer buffer(context, CL_MEM_WRITE_ONLY, items * sizeof(float));
    add_copies.setArg(0, buffer);
    queue.enqueueNDRangeKernel(add_copies, cl::NullRange, cl::NDRange(items), cl::NDRange(1));
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, items * sizeof(float), sums.data());
    total = fold(sums);
    std::printf("%10zu %12.1f\n", items, total);
  }
  return total;
}

}  // namespace

int main() {
  try {
    return std::abs(show_totals() - 1e6F) < 10 ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
