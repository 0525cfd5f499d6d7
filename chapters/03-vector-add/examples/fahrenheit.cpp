// Converts temperatures from Celsius to Fahrenheit with the C API, with three kernels that divide
// the work in three different ways.
#include <cmath>
#include <cstdio>
#include <exception>
#include <vector>

#include "ocl/api.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

// `kernel` has the parameters of rescale, and needs at least `items` work-items.
std::vector<float> to_fahrenheit(cl_context context, cl_command_queue queue, cl_kernel kernel,
                                 size_t items, const std::vector<float>& celsius) {
  const size_t bytes = celsius.size() * sizeof(float);
  cl_int status = CL_SUCCESS;
  cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes,
                             const_cast<float*>(celsius.data()), &status);
  ocl::check(status, "clCreateBuffer");
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
  ocl::check(status, "clCreateBuffer");

  const cl_float scale = 1.8F;
  const cl_float shift = 32;
  const auto n = static_cast<cl_int>(celsius.size());
  ocl::check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "clSetKernelArg");
  ocl::check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "clSetKernelArg");
  ocl::check(clSetKernelArg(kernel, 2, sizeof(cl_float), &scale), "clSetKernelArg");
  ocl::check(clSetKernelArg(kernel, 3, sizeof(cl_float), &shift), "clSetKernelArg");
  ocl::check(clSetKernelArg(kernel, 4, sizeof(cl_int), &n), "clSetKernelArg");

  const size_t local = 4;
  const size_t global = (items + local - 1) / local * local;
  status = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueNDRangeKernel");
  std::printf("%2zu work-items:", global);

  std::vector<float> result(celsius.size());
  status = clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, result.data(), 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueReadBuffer");

  clReleaseMemObject(in);
  clReleaseMemObject(out);
  return result;
}

// Prints the kernel's results, and returns whether they are right.
bool show(cl_context context, cl_command_queue queue, cl_program program, const char* name,
          size_t items, const std::vector<float>& celsius) {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program, name, &status);
  ocl::check(status, "clCreateKernel");
  std::printf("%-16s", name);
  const std::vector<float> fahrenheit = to_fahrenheit(context, queue, kernel, items, celsius);
  clReleaseKernel(kernel);

  bool right = true;
  for (size_t i = 0; i < celsius.size(); ++i) {
    std::printf("%4.0f", fahrenheit[i]);
    right = right && std::abs(fahrenheit[i] - (1.8F * celsius[i] + 32)) < 1e-3F;
  }
  std::printf("\n");
  return right;
}

}  // namespace

int main() {
  try {
    cl_device_id device = ocl::choose_device();
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    ocl::check(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    ocl::check(status, "clCreateCommandQueue");
    cl_program program =
        ocl::build_program(context, device, ocl::read_source(EXAMPLES_FOLDER "/rescale.cl"));

    const std::vector<float> celsius = {-40, -10, -5, 0, 5, 10, 15, 20, 25, 30, 35, 100};
    std::printf("%-30s", "Celsius");
    for (const float degrees : celsius) std::printf("%4.0f", degrees);
    std::printf("\n");
    const bool right = show(context, queue, program, "rescale", celsius.size(), celsius) &&
                       show(context, queue, program, "rescale_strided", 1, celsius) &&
                       show(context, queue, program, "rescale_fours", celsius.size() / 4, celsius);

    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return right ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
