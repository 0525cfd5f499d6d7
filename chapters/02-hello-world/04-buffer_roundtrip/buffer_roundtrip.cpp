#include "buffer_roundtrip.hpp"

cl_mem upload(cl_context context, cl_command_queue queue, const std::vector<float>& values) {
  // TODO: create a buffer of the right size, and write the values into it.
  return nullptr;
}

std::vector<float> download(cl_command_queue queue, cl_mem buffer, size_t first, size_t count) {
  // TODO: allocate a vector for the floats, and read them from the buffer.
  return {};
}
