#include "life.hpp"

#include <utility>

std::vector<std::vector<cl_int>> life(const cl::Context& context, cl::CommandQueue& queue,
                                      cl::Kernel& life_step, const Game& game, int frames,
                                      int steps) {
  // SOLUTION
  const size_t bytes = game.cells.size() * sizeof(cl_int);
  cl::Buffer now(context, CL_MEM_READ_WRITE, bytes);
  cl::Buffer next(context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueWriteBuffer(now, CL_TRUE, 0, bytes, game.cells.data());
  life_step.setArg(2, game.width);
  life_step.setArg(3, game.height);

  std::vector<std::vector<cl_int>> film(frames, std::vector<cl_int>(game.cells.size()));
  for (std::vector<cl_int>& frame : film) {
    for (int step = 0; step < steps; ++step) {
      life_step.setArg(0, now);
      life_step.setArg(1, next);
      queue.enqueueNDRangeKernel(life_step, cl::NullRange, cl::NDRange(game.width, game.height));
      std::swap(now, next);
    }
    queue.enqueueReadBuffer(now, CL_TRUE, 0, bytes, frame.data());
  }
  return film;
  // SKELETON
  //: // TODO: send the board once, let two buffers swap roles at each step, and read each frame.
  //: return {};
  // END
}
