// Two ways to lose digits: an unstable formula, and a smaller type.
#include <cstdio>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

// Each row has the variance 1.25. Returns whether the stable formula finds that.
bool show_variances(const cl::Context& context, const cl::CommandQueue& queue,
                    const cl::Program& program) {
  constexpr cl_int kColumns = 4;
  constexpr size_t kGroup = 2;
  std::vector<float> rows{1, 2, 3, 4, 1001, 1002, 1003, 1004, 10001, 10002, 10003, 10004};
  std::vector<cl_float2> found(rows.size() / kColumns);
  const cl::Buffer in(context, CL_MEM_COPY_HOST_PTR, rows.size() * sizeof(float), rows.data());
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, found.size() * sizeof(cl_float2));
  cl::Kernel kernel(program, "variances");
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, kColumns);
  kernel.setArg(3, cl::Local(kGroup * sizeof(float)));
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, found.size() * kGroup, kGroup);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, found.size() * sizeof(cl_float2), found.data());

  std::printf("%-27s %9s %9s\n", "the row", "unstable", "stable");
  for (size_t row = 0; row < found.size(); ++row) {
    for (size_t i = 0; i < kColumns; ++i) std::printf("%6g ", rows[row * kColumns + i]);
    std::printf("%9g %9g\n", found[row].s[0], found[row].s[1]);
  }
  return found.back().s[1] > 1.24F && found.back().s[1] < 1.26F;
}

// Returns whether 2049 comes back as 2048.
bool show_halves(const cl::Context& context, const cl::CommandQueue& queue,
                 const cl::Program& program) {
  std::vector<float> values{2049, 0.1F, 3.14159F, 70000, 1e-8F};
  std::vector<float> rounded(values.size());
  const size_t bytes = values.size() * sizeof(float);
  const cl::Buffer in(context, CL_MEM_COPY_HOST_PTR, bytes, values.data());
  const cl::Buffer packed(context, CL_MEM_READ_WRITE, values.size() * sizeof(cl_half));
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, bytes);
  cl::Kernel kernel(program, "through_half");
  kernel.setArg(0, in);
  kernel.setArg(1, packed);
  kernel.setArg(2, out);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, values.size());
  queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, rounded.data());

  std::printf("\nas a float");
  for (const float value : values) std::printf("%11g", value);
  std::printf("\nas a half ");
  for (const float value : rounded) std::printf("%11g", value);
  std::printf("\n");
  return rounded.front() == 2048;
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Program program(
        ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/rounding.cl")));
    return show_variances(context, queue, program) && show_halves(context, queue, program) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
