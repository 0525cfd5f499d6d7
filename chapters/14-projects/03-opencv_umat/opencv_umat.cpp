#include "opencv_umat.hpp"

void dither(const cv::ocl::Program& program, const cv::UMat& src, cv::UMat& dst) {
  // TODO: give dst its size, and launch the kernel dither with a work-item for each pixel.
}

void pixel_art(const cv::ocl::Program& program, cv::UMat& picture, int block) {
  // TODO: shrink the picture, dither it, and enlarge it again, all on the device.
}
