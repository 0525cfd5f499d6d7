// Filters a picture with OpenCV's own kernels. OpenCV opens the OpenCL loader by itself.
#include <cstdio>
#include <opencv2/imgproc.hpp>

int main() {
  cv::Mat picture(96, 128, CV_8UC3);
  cv::randu(picture, 0, 255);
  cv::UMat grey;
  cv::UMat blurred;
  cv::cvtColor(picture.getUMat(cv::ACCESS_READ), grey, cv::COLOR_BGR2GRAY);
  cv::blur(grey, blurred, {5, 5});
  std::printf("%.0f\n", cv::sum(blurred.getMat(cv::ACCESS_READ))[0]);
}
