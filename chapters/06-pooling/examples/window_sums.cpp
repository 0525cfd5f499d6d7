// Pools one row with several windows, strides and paddings, and prints the sums.
#include <cstddef>
#include <exception>
#include <iomanip>
#include <iostream>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

struct Pooling {
  int window;
  int stride;
  int padding;
};

// Slides a window along a padded copy of the row. The kernel needs no such copy.
std::vector<float> sums_on_host(std::vector<float> row, Pooling pooling) {
  row.insert(row.begin(), pooling.padding, 0.0F);
  row.insert(row.end(), pooling.padding, 0.0F);
  const int length = static_cast<int>(row.size());
  std::vector<float> sums;
  for (int start = 0; start + pooling.window <= length; start += pooling.stride) {
    float sum = 0;
    for (int k = 0; k < pooling.window; ++k) sum += row[start + k];
    sums.push_back(sum);
  }
  return sums;
}

std::vector<float> sums_on_device(const cl::CommandQueue& queue, cl::Kernel& kernel,
                                  const std::vector<float>& row, Pooling pooling) {
  const int n = static_cast<int>(row.size());
  std::vector<float> sums((n + 2 * pooling.padding - pooling.window) / pooling.stride + 1);
  const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  const cl::Buffer in(context, CL_MEM_READ_ONLY, row.size() * sizeof(float));
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, sums.size() * sizeof(float));
  queue.enqueueWriteBuffer(in, CL_TRUE, 0, row.size() * sizeof(float), row.data());
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, n);
  kernel.setArg(3, pooling.window);
  kernel.setArg(4, pooling.stride);
  kernel.setArg(5, pooling.padding);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(sums.size()));
  queue.enqueueReadBuffer(out, CL_TRUE, 0, sums.size() * sizeof(float), sums.data());
  return sums;
}

void print(const std::vector<float>& values) {
  for (const float value : values) std::cout << std::setw(4) << value;
  std::cout << '\n';
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Program program(ocl::build_program(
        context(), device(), ocl::read_source(EXAMPLES_FOLDER "/window_sums.cl")));
    cl::Kernel kernel(program, "window_sums");

    const std::vector<float> row{3, 1, 4, 1, 5, 9, 2};
    const std::vector<Pooling> poolings{{2, 2, 0}, {3, 2, 0}, {3, 2, 1}, {3, 1, 1}};
    std::cout << "the row                       ";
    print(row);
    for (const Pooling pooling : poolings) {
      const std::vector<float> sums = sums_on_device(queue, kernel, row, pooling);
      std::cout << "window " << pooling.window << ", stride " << pooling.stride << ", padding "
                << pooling.padding << ' ';
      print(sums);
      if (sums != sums_on_host(row, pooling)) {
        std::cerr << "The host gets other sums.\n";
        return 1;
      }
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
