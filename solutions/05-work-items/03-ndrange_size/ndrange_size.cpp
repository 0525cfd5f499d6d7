#include "ndrange_size.hpp"

// SOLUTION
// The smallest multiple of `group` that is at least `items`.
static int round_up(int items, int group) {
  return (items + group - 1) / group * group;
}

// END
void launch_pixelate(cl::CommandQueue& queue, cl::Kernel& pixelate, const cl::Buffer& in,
                     const cl::Buffer& out, int width, int height, int tile_width,
                     int tile_height) {
  pixelate.setArg(0, in);
  pixelate.setArg(1, out);
  pixelate.setArg(2, width);
  pixelate.setArg(3, height);

  // SOLUTION
  const cl::NDRange global(round_up(width, tile_width), round_up(height, tile_height));
  // SKELETON
  //: // TODO: this works for a 512×512 image in tiles of 16×16. Make it work for every image.
  //: const cl::NDRange global(height, width);
  // END
  const cl::NDRange local(tile_width, tile_height);
  queue.enqueueNDRangeKernel(pixelate, cl::NullRange, global, local);
}
