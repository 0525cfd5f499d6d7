#include "port_from_cuda.hpp"

std::vector<cl_int> port_from_cuda(const cl::Context& context, cl::CommandQueue& queue,
                                   cl::Kernel& tally, const std::vector<cl_uint>& words,
                                   const std::vector<cl_uint>& codes) {
  // TODO: translate the function count_codes.
  return {};
}
