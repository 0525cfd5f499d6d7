#include "native_kernel.hpp"

// TODO: a struct for the arguments, and the function that the driver will call.

cl::Event enqueue_highest(const cl::CommandQueue& queue, const cl::Buffer& scores, std::size_t n,
                          const cl::Buffer& best, std::size_t k,
                          const std::vector<cl::Event>& after) {
  cl::Event done;
  // TODO: if the queue's device runs native kernels, enqueue one.
  // TODO: otherwise fetch the scores, do the work here, and send the result back.
  return done;
}
