#include "autotune.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// TODO: functions that say whether a candidate fits, whether it is right, and how long it takes.

std::optional<std::size_t> autotune(const cl::Device& device, cl::CommandQueue& queue,
                                    const std::vector<Candidate>& candidates, const cl::Buffer& out,
                                    const std::vector<float>& expected) {
  // TODO: try each candidate, and remember the fastest of those that work.
  return std::nullopt;
}
