#include "opencv_umat.hpp"

void dither(const cv::ocl::Program& program, const cv::UMat& src, cv::UMat& dst) {
  // SOLUTION
  dst.create(src.size(), src.type());
  cv::ocl::Kernel kernel("dither", program);
  kernel.args(cv::ocl::KernelArg::ReadOnlyNoSize(src), cv::ocl::KernelArg::WriteOnly(dst));
  size_t global[] = {static_cast<size_t>(src.cols), static_cast<size_t>(src.rows)};
  // There is no need to wait: OpenCV's queue is in-order, and it keeps the images alive.
  if (!kernel.run(2, global, nullptr, false)) throw std::runtime_error("dither did not start");
  // SKELETON
  //: // TODO: give dst its size, and launch the kernel dither with a work-item for each pixel.
  // END
}

void pixel_art(const cv::ocl::Program& program, cv::UMat& picture, int block) {
  // SOLUTION
  cv::UMat shrunk;
  cv::UMat dithered;
  cv::resize(picture, shrunk, picture.size() / block, 0, 0, cv::INTER_NEAREST);
  dither(program, shrunk, dithered);
  cv::resize(dithered, picture, picture.size(), 0, 0, cv::INTER_NEAREST);
  // SKELETON
  //: // TODO: shrink the picture, dither it, and enlarge it again, all on the device.
  // END
}
