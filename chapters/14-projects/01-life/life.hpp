#pragma once

#include <vector>

#include "ocl/bindings.hpp"

struct Game {
  cl_int width = 0;
  cl_int height = 0;
  std::vector<cl_int> cells{};  // Row by row: 1 is alive, and 0 is dead.
};

// Returns the cells after `steps` steps, after twice as many, and so on: `frames` boards in all.
// The kernel is that of life.cl, the queue is in-order, and `frames` and `steps` are at least 1.
std::vector<std::vector<cl_int>> life(const cl::Context& context, cl::CommandQueue& queue,
                                      cl::Kernel& life_step, const Game& game, int frames,
                                      int steps);
