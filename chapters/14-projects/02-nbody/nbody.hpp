#pragma once

#include <vector>

#include "ocl/bindings.hpp"

struct World {
  std::vector<cl_float4> bodies{};      // x, y, z and mass. There is at least one.
  std::vector<cl_float4> velocities{};  // x, y, z and 0, for each body.
  cl_float dt = 0;
  cl_float softening = 0;
};

// Returns the bodies after `steps` steps, after twice as many, and so on: `frames` times in all.
// The kernel is that of nbody.cl, the queue is in-order, and `frames` and `steps` are at least 1.
std::vector<std::vector<cl_float4>> nbody(const cl::Context& context, cl::CommandQueue& queue,
                                          cl::Kernel& nbody_step, const World& world, int frames,
                                          int steps, size_t group_size);
