// Finds the warmest day of a winter week, and for each day the record so far.
#include <iomanip>
#include <iostream>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

constexpr size_t kGroup = 8;

// Runs one group of the kernel on `values`, and returns its `outputs` results.
std::vector<int> run_group(const cl::Context& context, const cl::CommandQueue& queue,
                           cl::Kernel kernel, const std::vector<int>& values, size_t outputs) {
  const cl::Buffer in(queue, values.begin(), values.end(), true);
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, outputs * sizeof(int));
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, cl::Local(kGroup * sizeof(int)));
  kernel.setArg(3, static_cast<cl_int>(values.size()));
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(kGroup), cl::NDRange(kGroup));

  std::vector<int> results(outputs);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, outputs * sizeof(int), results.data());
  return results;
}

void print_row(const char* label, const std::vector<int>& row) {
  std::cout << label;
  for (const int degrees : row) std::cout << std::setw(4) << degrees;
  std::cout << '\n';
}

bool show_records() {
  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program(
      ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/highest.cl")));

  const std::vector<int> week{-7, -9, -4, -6, -5, -2, -3};
  const std::vector<int> best = run_group(context, queue, {program, "highest"}, week, 1);
  const std::vector<int> records =
      run_group(context, queue, {program, "record_so_far"}, week, week.size());
  print_row("temperatures ", week);
  print_row("highest      ", best);
  print_row("record so far", records);
  return best.front() == -2 && records == std::vector<int>{-7, -7, -4, -4, -4, -2, -2};
}

}  // namespace

int main() {
  try {
    return show_records() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
