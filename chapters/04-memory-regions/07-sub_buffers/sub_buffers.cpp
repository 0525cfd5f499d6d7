#include "sub_buffers.hpp"

std::vector<cl::Buffer> cut_into_pieces(const cl::Device& device, cl::Buffer& whole,
                                        std::size_t wanted) {
  // TODO: query the alignment, compute the size of a piece, and create the pieces.
  return {};
}
