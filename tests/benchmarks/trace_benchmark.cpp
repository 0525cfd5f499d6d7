// How long a traced matrix product takes, analysis included, beside Oclgrind with its race detector.
// docs/maintainer/speed.md has the method and the figures.
#include <fmt/format.h>

#include <chrono>

#include "course/course.hpp"
#include "measure.hpp"
#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "os/os.hpp"
#include "show/oclgrind.hpp"
#include "trace/recorder.hpp"

namespace workbook {
namespace {

constexpr int kSide = 128;
constexpr int kTile = 16;
constexpr int kRounds = 3;

// The median time of a launch, after a small one that has built all that it needs.
double time_product(const Installation& installation, bool traced) {
  cl_device_id device = ocl::choose_device(os::environment(setting::kDevice));
  trace::start_recorder({.device = device,
                         .clang = traced ? to_text(installation.clang) : "",
                         .default_options = ocl::portable_options(device, ""),
                         .report = [](const ReportEntry& entry) {
                           if (entry.type == ReportEntry::Type::finding)
                             throw std::runtime_error(entry.finding.message);
                         }});
  const cl::Context context{cl::Device(device)};
  const Files solution = load_course(installation.course).find("matmul_tiled")->solution();
  cl::Kernel kernel(cl::Program(context, solution.at("matmul_tiled.cl"), true), "matmul_tiled");
  std::vector<float> values(kSide * kSide, 1);
  const std::size_t bytes = sizeof(float) * values.size();
  const cl::Buffer input(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, values.data());
  const cl::CommandQueue queue(context);
  const auto multiply = [&](int side) {
    const cl::Buffer output(context, CL_MEM_WRITE_ONLY, bytes);
    kernel.setArg(0, input);
    kernel.setArg(1, input);
    kernel.setArg(2, output);
    for (const cl_uint position : {3, 4, 5}) kernel.setArg(position, side);
    const auto start = std::chrono::steady_clock::now();
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(side, side), {kTile, kTile});
    queue.enqueueReadBuffer(output, CL_TRUE, 0, bytes, values.data());
    if (values[side * side - 1] != static_cast<float>(side))
      throw std::runtime_error("the product is wrong");
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  multiply(kTile);
  std::vector<double> seconds(kRounds);
  for (double& one : seconds) one = multiply(kSide);
  return median(seconds);
}

void run_benchmark(const std::string& program) {
  const Installation installation = find_installation();
  if (os::environment(setting::kDevice) == "Oclgrind")
    return fmt::print("{}", time_product(installation, false));
  const fs::path driver = find_oclgrind(installation);
  if (driver.empty()) throw std::runtime_error("the peer, Oclgrind, is not installed");
  const ScratchFolder folder;
  const Outcome peer =
      run({.command = {program}, .environment = oclgrind_environment(driver, folder.path())});
  if (!peer.succeeded()) throw std::runtime_error(peer.output);
  const double theirs = std::stod(peer.standard_output);
  const double ours = time_product(installation, true);
  fmt::print("traced: {:.3f} s\nOclgrind: {:.2f} s\n{:.0f}× as fast\n", ours, theirs,
             theirs / ours);
}

}  // namespace
}  // namespace workbook

int main(int /*count*/, char** words) {
  try {
    workbook::run_benchmark(words[0]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "trace_benchmark: %s\n", error.what());
    return 1;
  }
}
