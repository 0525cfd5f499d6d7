#include "nbody.hpp"

#include <utility>

std::vector<std::vector<cl_float4>> nbody(const cl::Context& context, cl::CommandQueue& queue,
                                          cl::Kernel& nbody_step, const World& world, int frames,
                                          int steps, size_t group_size) {
  // SOLUTION
  const size_t n = world.bodies.size();
  const size_t bytes = n * sizeof(cl_float4);
  cl::Buffer now(context, CL_MEM_READ_WRITE, bytes);
  cl::Buffer next(context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer velocities(context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueWriteBuffer(now, CL_TRUE, 0, bytes, world.bodies.data());
  queue.enqueueWriteBuffer(velocities, CL_TRUE, 0, bytes, world.velocities.data());
  nbody_step.setArg(2, velocities);
  nbody_step.setArg(3, cl::Local(group_size * sizeof(cl_float4)));
  nbody_step.setArg(4, static_cast<cl_int>(n));
  nbody_step.setArg(5, world.dt);
  nbody_step.setArg(6, world.softening);
  const cl::NDRange items((n + group_size - 1) / group_size * group_size);

  // Each frame has memory of its own, which stays in place until the reads are over.
  std::vector<std::vector<cl_float4>> film(frames, std::vector<cl_float4>(n));
  for (std::vector<cl_float4>& frame : film) {
    for (int step = 0; step < steps; ++step) {
      nbody_step.setArg(0, now);
      nbody_step.setArg(1, next);
      queue.enqueueNDRangeKernel(nbody_step, cl::NullRange, items, cl::NDRange(group_size));
      std::swap(now, next);
    }
    queue.enqueueReadBuffer(now, CL_FALSE, 0, bytes, frame.data());
  }
  queue.finish();
  return film;
  // SKELETON
  //: // TODO: send the bodies and their velocities, enqueue every step and read, and then wait.
  //: return {};
  // END
}
