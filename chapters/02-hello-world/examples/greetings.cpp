// Four work-items say hello, in whatever order the device happens to run them.
#include <exception>
#include <iostream>
#include <string>

#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

void greet_from(cl_device_id device) {
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  ocl::check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  ocl::check(status, "clCreateCommandQueue");

  const std::string source = ocl::read_source(EXAMPLES_FOLDER "/greetings.cl");
  cl_program program = ocl::build_program(context, device, source);
  cl_kernel kernel = clCreateKernel(program, "greet", &status);
  ocl::check(status, "clCreateKernel");

  const size_t items = 4;
  status = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueNDRangeKernel");
  // Without this wait, the program could end before any work-item has printed its line.
  ocl::check(clFinish(queue), "clFinish");

  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}

}  // namespace

int main() {
  try {
    greet_from(ocl::choose_device());
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
