// Prints the tile that each group loads, with its halo, and the results of count_smaller.
#include <cstddef>
#include <exception>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

// Try other values: a radius of 5 makes the halo wider than the group.
constexpr int kRadius = 2;
constexpr std::size_t kGroupSize = 4;
constexpr std::size_t kSlots = kGroupSize + 2 * kRadius;

std::size_t groups_for(const std::vector<float>& values) {
  return (values.size() + kGroupSize - 1) / kGroupSize;
}

// Both kernels of halo.cl take (in, out, n, radius, tile). This returns `count` elements of out.
template <typename T>
std::vector<T> run(const cl::CommandQueue& queue, cl::Kernel kernel,
                   const std::vector<float>& values, std::size_t count) {
  const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  const cl::Buffer in(context, CL_MEM_READ_ONLY, values.size() * sizeof(float));
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, count * sizeof(T));
  queue.enqueueWriteBuffer(in, CL_TRUE, 0, values.size() * sizeof(float), values.data());
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, static_cast<cl_int>(values.size()));
  kernel.setArg(3, kRadius);
  kernel.setArg(4, cl::Local((kGroupSize + 2 * kRadius) * sizeof(float)));
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups_for(values) * kGroupSize),
                             cl::NDRange(kGroupSize));
  std::vector<T> result(count);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, count * sizeof(T), result.data());
  return result;
}

std::vector<cl_int> count_on_host(const std::vector<float>& values) {
  const int n = static_cast<int>(values.size());
  std::vector<cl_int> counts(values.size());
  for (int i = 0; i < n; ++i) {
    for (int j = i - kRadius; j <= i + kRadius; ++j) {
      if (j >= 0 && j < n && values[j] < values[i]) ++counts[i];
    }
  }
  return counts;
}

// Starts `indent` columns in, so that a value stands under the one that it was copied from.
template <typename T>
void print(const std::string& label, std::size_t indent, const T* values, std::size_t count) {
  std::cout << std::left << std::setw(8) << label << std::right << std::string(4 * indent, ' ');
  for (std::size_t i = 0; i < count; ++i) std::cout << std::setw(4) << values[i];
  std::cout << '\n';
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Program program(
        ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/halo.cl")));

    const std::vector<float> values{3, 1, 4, 1, 5, 9, 2, 6, 5, 3};
    const std::size_t groups = groups_for(values);
    const auto tiles =
        run<float>(queue, cl::Kernel(program, "copy_tiles"), values, groups * kSlots);
    const auto counts =
        run<cl_int>(queue, cl::Kernel(program, "count_smaller"), values, values.size());

    print("in", kRadius, values.data(), values.size());
    for (std::size_t group = 0; group < groups; ++group) {
      print("tile " + std::to_string(group), group * kGroupSize, &tiles[group * kSlots], kSlots);
    }
    print("out", kRadius, counts.data(), counts.size());
    if (counts == count_on_host(values)) return 0;
    std::cerr << "The host gets other counts.\n";
    return 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
