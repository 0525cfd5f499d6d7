// Runs our kernel on a region of a cv::UMat, then one of OpenCV's. It needs OpenCV 4.5 or later.
#include <iostream>
#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>

#include "ocl/program.hpp"

int main() try {
  // By default, OpenCV uses OpenCL only on a GPU.
  const cv::ocl::Context context = cv::ocl::Context::create(":GPU|CPU:");
  if (context.empty()) throw std::runtime_error("OpenCV finds no OpenCL device");
  cv::ocl::OpenCLExecutionContext::create(context, context.device(0)).bind();

  const std::string source = ocl::read_source(EXAMPLES_FOLDER "/negative.cl");
  std::string log;
  const cv::ocl::Program program(cv::ocl::ProgramSource(source), "", log);
  if (program.ptr() == nullptr) throw std::runtime_error(log);

  const cv::UMat image(4, 8, CV_8UC3, cv::Scalar::all(55));
  const cv::UMat region = image(cv::Rect(2, 1, 3, 2));
  cv::ocl::Kernel kernel("negative", program);
  kernel.args(cv::ocl::KernelArg::ReadWrite(region));
  size_t global[] = {static_cast<size_t>(region.cols), static_cast<size_t>(region.rows)};
  if (!kernel.run(2, global, nullptr, false)) throw std::runtime_error("negative did not start");

  cv::UMat channel;
  cv::extractChannel(image, channel, 0);
  const cv::Mat result = channel.getMat(cv::ACCESS_READ);  // Only now do pixels reach the host.
  std::cout << "step " << region.step[0] << ", offset " << region.offset << "\n" << result << "\n";

  cv::Mat expected(4, 8, CV_8UC1, cv::Scalar(55));
  expected(cv::Rect(2, 1, 3, 2)) = 200;
  return cv::countNonZero(result != expected) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
