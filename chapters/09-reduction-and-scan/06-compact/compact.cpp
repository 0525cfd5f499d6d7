#include "compact.hpp"

std::vector<float> compact(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& mark,
                           cl::Kernel& scatter, const ExclusiveScan& scan,
                           const std::vector<float>& values, float limit) {
  // TODO: send the values, mark them, and scan the flags.
  // TODO: find out how many are kept, scatter them, and read just those.
  return {};
}
