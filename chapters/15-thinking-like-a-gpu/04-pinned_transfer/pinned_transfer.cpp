#include "pinned_transfer.hpp"

void pinned_transfer(const cl::Context& context, cl::CommandQueue& queue, const Reader& read,
                     const cl::Buffer& values, std::size_t n, std::size_t chunk) {
  // TODO: map pinned memory for two chunks. Read each chunk into one half, and send it from there.
}
