#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "bench/kernels/problem.hpp"
#include "os/export.hpp"

namespace workbook::bench {

WORKBOOK_EXPORT void workbook_peer(Problem& problem, std::vector<Contender>& contenders) {
  cv::setNumThreads(problem.threads());
  const auto square = [](const Array& array, int side) {
    return cv::Mat(side, side, CV_32F, array.host.get());
  };
  const auto add = [&](const char* name, std::function<void()> run) {
    contenders.push_back({.name = std::string("OpenCV ") + name,
                          .role = "peer",
                          .run = std::move(run),
                          .on_host = true,
                          .note = "OpenCV " CV_VERSION ", which may leave some threads idle"});
  };
  const int side = problem.side;
  const cv::Mat in = square(problem.inputs[0], side);
  float* const total = problem.output.host.get();
  // A Mat of the right size is written in place, also through a copy of its header.
  if (problem.work == "add") {
    add("add", [in, other = square(problem.inputs[1], side), out = square(problem.output, side)] {
      cv::add(in, other, out);
    });
  } else if (problem.work == "sum") {
    add("sum", [in, total] { *total = static_cast<float>(cv::sum(in)[0]); });
  } else if (problem.work == "transpose") {
    add("transpose", [in, out = square(problem.output, side)] { cv::transpose(in, out); });
  } else if (problem.work == "convolution") {
    add("filter2D",
        [in, filter = square(problem.inputs[1], 5), out = square(problem.output, side)] {
          cv::filter2D(in, out, -1, filter, {-1, -1}, 0, cv::BORDER_CONSTANT);
        });
  }
}

}  // namespace workbook::bench
