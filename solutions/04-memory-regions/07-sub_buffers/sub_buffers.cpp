#include "sub_buffers.hpp"

std::vector<cl::Buffer> cut_into_pieces(const cl::Device& device, cl::Buffer& whole,
                                        std::size_t wanted) {
  // SOLUTION
  // The device gives its alignment in bits. All sizes below are in bytes.
  const std::size_t alignment = device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
  const std::size_t least = wanted * sizeof(float);
  const std::size_t step = (least + alignment - 1) / alignment * alignment;
  const std::size_t total = whole.getInfo<CL_MEM_SIZE>();

  std::vector<cl::Buffer> pieces;
  for (std::size_t origin = 0; origin < total; origin += step) {
    const cl_buffer_region region{origin, std::min(step, total - origin)};
    pieces.push_back(
        whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region));
  }
  return pieces;
  // SKELETON
  //: // TODO: query the alignment, compute the size of a piece, and create the pieces.
  //: return {};
  // END
}
