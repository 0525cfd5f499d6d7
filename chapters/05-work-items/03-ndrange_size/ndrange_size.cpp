#include "ndrange_size.hpp"

void launch_pixelate(cl::CommandQueue& queue, cl::Kernel& pixelate, const cl::Buffer& in,
                     const cl::Buffer& out, int width, int height, int tile_width,
                     int tile_height) {
  pixelate.setArg(0, in);
  pixelate.setArg(1, out);
  pixelate.setArg(2, width);
  pixelate.setArg(3, height);

  // TODO: this works for a 512×512 image in tiles of 16×16. Make it work for every image.
  const cl::NDRange global(height, width);
  const cl::NDRange local(tile_width, tile_height);
  queue.enqueueNDRangeKernel(pixelate, cl::NullRange, global, local);
}
