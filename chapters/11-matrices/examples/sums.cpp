// Adds up a matrix's columns and its rows, checks the sums, and times each kernel.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

constexpr cl_int kSide = 2600;  // A multiple of 8, so that each row starts a sector.
constexpr size_t kGroup = 32;
constexpr size_t kItems = (kSide + kGroup - 1) / kGroup * kGroup;
constexpr size_t kRuns = 9;

// The median of several times, since the first launch is slow, and other programs may interfere.
double median_milliseconds(const cl::CommandQueue& queue, const cl::Kernel& kernel) {
  std::vector<cl_ulong> nanoseconds(kRuns);
  for (cl_ulong& time : nanoseconds) {
    cl::Event done;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(kItems), cl::NDRange(kGroup),
                               nullptr, &done);
    done.wait();
    time = done.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
           done.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  }
  std::sort(nanoseconds.begin(), nanoseconds.end());
  return static_cast<double>(nanoseconds[kRuns / 2]) / 1e6;
}

bool show_times() {
  // Small whole numbers, whose sums a float holds exactly.
  std::minstd_rand random;
  std::vector<float> matrix(size_t{kSide} * kSide);
  std::vector<float> of_columns(kSide);
  std::vector<float> of_rows(kSide);
  for (size_t i = 0; i < matrix.size(); ++i) {
    matrix[i] = static_cast<float>(random() % 19) - 9;
    of_columns[i % kSide] += matrix[i];
    of_rows[i / kSide] += matrix[i];
  }

  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  const cl::Program program(
      ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/sums.cl")));
  const cl::Buffer in(queue, matrix.begin(), matrix.end(), true);

  const auto show = [&](const char* name, const std::vector<float>& expected) {
    std::vector<float> sums(kSide);
    const cl::Buffer out(queue, sums.begin(), sums.end(), false);
    cl::Kernel kernel(program, name);
    kernel.setArg(0, in);
    kernel.setArg(1, out);
    kernel.setArg(2, kSide);
    const double milliseconds = median_milliseconds(queue, kernel);
    queue.enqueueReadBuffer(out, CL_TRUE, 0, kSide * sizeof(float), sums.data());
    std::printf("%-16s%8.2f ms%s\n", name, milliseconds, sums == expected ? "" : "   wrong sums");
    return sums == expected;
  };
  std::printf("%d×%d floats on %s\n", kSide, kSide, device.getInfo<CL_DEVICE_NAME>().c_str());
  return show("column_sums", of_columns) && show("row_sums", of_rows) &&
         show("row_sums_tiled", of_rows);
}

}  // namespace

int main() {
  try {
    return show_times() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
