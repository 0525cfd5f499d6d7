#include "reduce_full.hpp"

float reduce_full(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& sum_groups,
                  const std::vector<float>& values, size_t group_size) {
  // TODO: send the values, launch sum_groups until one value is left, and read that one.
  return 0;
}
