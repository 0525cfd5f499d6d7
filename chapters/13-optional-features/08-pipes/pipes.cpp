#include "pipes.hpp"

cl::Event enqueue_through_pipe(const cl::CommandQueue& queue, cl::Kernel& send, std::size_t n,
                               cl::Kernel& take, cl_uint capacity) {
  cl::Event taken;
  // TODO: create the pipe in the queue's context, and give it to both kernels.
  // TODO: enqueue send, and then take, which must find all the packets there.
  return taken;
}
