#include "life.hpp"

#include <utility>

std::vector<std::vector<cl_int>> life(const cl::Context& context, cl::CommandQueue& queue,
                                      cl::Kernel& life_step, const Game& game, int frames,
                                      int steps) {
  // TODO: send the board once, let two buffers swap roles at each step, and read each frame.
  return {};
}
