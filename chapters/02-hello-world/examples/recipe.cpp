// Scales a recipe from four people to six, and shows every step of an OpenCL program.
// An error ends the process, which frees everything, so nothing here cleans up after one.
#include <cstddef>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

void print_build_log(cl_program program, cl_device_id device) {
  size_t size = 0;
  cl_int status = clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  ocl::check(status, "clGetProgramBuildInfo");
  std::vector<char> log(size);
  status = clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  ocl::check(status, "clGetProgramBuildInfo");
  std::cerr << log.data();
}

cl_program build_recipe(cl_context context, cl_device_id device) {
  cl_int status = CL_SUCCESS;
  const std::string source = ocl::read_source(EXAMPLES_FOLDER "/recipe.cl");
  const char* text = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &status);
  ocl::check(status, "clCreateProgramWithSource");

  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  if (status != CL_SUCCESS) print_build_log(program, device);
  ocl::check(status, "clBuildProgram");
  return program;
}

std::vector<float> for_six(cl_device_id device, const std::vector<float>& grams) {
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  ocl::check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  ocl::check(status, "clCreateCommandQueue");

  cl_program program = build_recipe(context, device);

  const size_t bytes = grams.size() * sizeof(float);
  cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
  ocl::check(status, "clCreateBuffer");
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
  ocl::check(status, "clCreateBuffer");

  status = clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, bytes, grams.data(), 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueWriteBuffer");

  cl_kernel kernel = clCreateKernel(program, "scale", &status);
  ocl::check(status, "clCreateKernel");
  const cl_float factor = 1.5F;
  ocl::check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "clSetKernelArg");
  ocl::check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "clSetKernelArg");
  ocl::check(clSetKernelArg(kernel, 2, sizeof(cl_float), &factor), "clSetKernelArg");

  const size_t items = grams.size();
  status = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueNDRangeKernel");

  std::vector<float> scaled(grams.size());
  status = clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, scaled.data(), 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueReadBuffer");

  clReleaseKernel(kernel);
  clReleaseMemObject(out);
  clReleaseMemObject(in);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return scaled;
}

std::vector<float> for_six_on_host(const std::vector<float>& in) {
  const float factor = 1.5F;
  std::vector<float> out(in.size());
  for (size_t i = 0; i < in.size(); ++i) {
    out[i] = in[i] * factor;
  }
  return out;
}

}  // namespace

int main() {
  try {
    const std::vector<std::string> names = {"flour", "butter", "sugar", "yeast"};
    const std::vector<float> grams = {200, 120, 50, 8};
    const std::vector<float> scaled = for_six(ocl::choose_device(), grams);
    for (size_t i = 0; i < grams.size(); ++i) {
      std::cout << names[i] << ": " << grams[i] << " g for four, " << scaled[i] << " g for six\n";
    }
    if (scaled == for_six_on_host(grams)) return 0;
    std::cerr << "The host's loop gives other amounts.\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
