#include "scan_full.hpp"

// TODO: write a function that scans one buffer into another, and calls itself for the totals.

std::vector<int> scan_full(const cl::Context& context, cl::CommandQueue& queue,
                           cl::Kernel& scan_tiles, cl::Kernel& add_offsets,
                           const std::vector<int>& values, size_t group_size) {
  // TODO: send the values, scan them, and read the result.
  return {};
}
