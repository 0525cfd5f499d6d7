#include "roofline.hpp"

#include <algorithm>

// TODO: a function that waits for an event, and returns its command's time.

Measurement roofline(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& in,
                     const std::vector<float>& values, int steps, int runs,
                     const Ceilings& ceilings) {
  // TODO: upload, warm up, time the runs, and work out the figures.
  return {};
}
