// The peer of the verdict benchmark: builds a kernel file, and launches its first kernel once, on
// the smallest group that it allows. Usage: bare_launch FILE.cl
#include <cstdio>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "trace/kernel/parameters.hpp"

namespace {

constexpr std::size_t kBytes = 16 << 10;

void launch_once(const std::string& path) {
  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  cl::Program program(
      ocl::build_program(context(), device(), ocl::read_source(path), "-cl-kernel-arg-info"));
  std::vector<cl::Kernel> kernels;
  program.createKernels(&kernels);
  cl::Kernel& kernel = kernels.at(0);

  std::vector<char> zeros(kBytes);
  const cl::Buffer buffer(context, CL_MEM_COPY_HOST_PTR, kBytes, zeros.data());
  const cl::Image2D image(context, CL_MEM_READ_WRITE, {CL_RGBA, CL_FLOAT}, 1, 1);
  const cl::Sampler sampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  for (cl_uint i = 0; i < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++i) {
    const std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(i);
    if (kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(i) == CL_KERNEL_ARG_ADDRESS_LOCAL) {
      kernel.setArg(i, cl::Local(kBytes));
    } else if (type.ends_with('*')) {
      kernel.setArg(i, buffer);
    } else if (type == "image2d_t") {
      kernel.setArg(i, image);
    } else if (type == "sampler_t") {
      kernel.setArg(i, sampler);
    } else {
      zeros[0] = 1;
      kernel.setArg(i, workbook::trace::size_of_type(type), zeros.data());
    }
  }
  const cl::CommandQueue queue(context, device);
  const auto required = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device);
  const cl::NDRange group =
      required[0] == 0 ? cl::NDRange(1) : cl::NDRange(required[0], required[1], required[2]);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, group, group);
  queue.finish();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    launch_once(argc == 2 ? argv[1] : "");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bare_launch: %s\n", error.what());
    return 1;
  }
}
