#include "nbody.hpp"

#include <utility>

std::vector<std::vector<cl_float4>> nbody(const cl::Context& context, cl::CommandQueue& queue,
                                          cl::Kernel& nbody_step, const World& world, int frames,
                                          int steps, size_t group_size) {
  // TODO: send the bodies and their velocities, enqueue every step and read, and then wait.
  return {};
}
