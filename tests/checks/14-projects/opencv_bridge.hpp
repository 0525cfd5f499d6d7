// Leads OpenCV's OpenCL calls through the recorder.
//
// OpenCV does not link the loader, but opens the file that OPENCV_OPENCL_RUNTIME names.
#pragma once

#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>
#include <opencv2/core/utils/logger.hpp>

#include "check/check.hpp"
#include "check/relay.hpp"
#include "check/session.hpp"
#include "os/os.hpp"

namespace workbook::check::umat {

// OpenCV holds on to programs and buffers for later, which is no leak of the answer's.
template <auto Create, typename Handle, typename... Arguments>
void* keeping(Handle(CL_API_CALL* /*type*/)(Arguments...)) {
  return reinterpret_cast<void*>(+[](Arguments... arguments) {
    const Handle handle = Create(arguments...);
    if (handle != nullptr) trace::keep(handle);
    return handle;
  });
}

// The recorder would reject this too, but its advice is for code that sets each argument itself.
inline cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, std::size_t size,
                                       const void* value) {
  const std::vector<trace::Parameter> parameters = trace::parameters_of(kernel);
  if (index < parameters.size() && parameters[index].passing == trace::Passing::global &&
      size != sizeof(cl_mem)) {
    failure({.kind = Kind::wrong_argument,
             .message = fmt::format(
                 "argument {} is `{}`, but it is given a number\n"
                 "An image fills five arguments: buffer, step, offset, rows and cols. With a "
                 "KernelArg whose name ends in NoSize, it fills only the first three.",
                 index, trace::declaration_of(parameters[index])),
             .frames = os::call_stack()});
  }
  return clSetKernelArg(kernel, index, size, value);
}

// Call it before any other use of OpenCV in a check.
inline void start_opencv() {
#define KEEPING(function) \
  { #function, keeping < function>(function) }
  const fs::path loader =
      loader_for_libraries({KEEPING(clCreateBuffer),
                            KEEPING(clCreateCommandQueue),
                            KEEPING(clCreateContext),
                            KEEPING(clCreateImage),
                            KEEPING(clCreateKernel),
                            KEEPING(clCreateProgramWithSource),
                            {"clSetKernelArg", reinterpret_cast<void*>(set_argument)}});
#undef KEEPING
  os::set_environment("OPENCV_OPENCL_RUNTIME", to_text(loader));
  // OpenCV would take only a GPU. The recorder shows it no device but the one that is checked on.
  os::set_environment("OPENCV_OPENCL_DEVICE", ":GPU|CPU|ACCELERATOR:");
  // It would keep built programs in ~/.cache/opencv. The switch for that has been read before main,
  // and 4.6 takes "disabled" for a folder's name, so it gets a folder that cannot exist: a file.
  os::set_environment("OPENCV_OPENCL_CACHE_DIR", to_text(given_file("preamble.cl")));
  cv::ocl::setUseOpenCL(true);
  if (!cv::ocl::useOpenCL()) stop({Kind::machine, "this OpenCV cannot use the OpenCL device"});
}

// The program that `kernel` comes from, built again by OpenCV.
inline cv::ocl::Program opencv_program(const cl::Kernel& kernel) {
  const std::string source = kernel.getInfo<CL_KERNEL_PROGRAM>().getInfo<CL_PROGRAM_SOURCE>();
  std::string log;
  // At its first build, OpenCV complains that it has no cache.
  const auto level = cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  cv::ocl::Program program =
      cv::ocl::Context::getDefault().getProg(cv::ocl::ProgramSource(source), "", log);
  cv::utils::logging::setLogLevel(level);
  if (program.ptr() == nullptr) stop({Kind::machine, "OpenCV cannot build a program: " + log});
  trace::set_answer_file(static_cast<cl_program>(program.ptr()), trace::answer_file_of(kernel()));
  return program;
}

}  // namespace workbook::check::umat
