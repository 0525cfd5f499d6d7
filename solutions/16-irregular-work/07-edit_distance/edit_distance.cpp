#include "edit_distance.hpp"

cl_int edit_distance(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& fill_tiles,
                     const Text& a, const Text& b, cl_int side) {
  // SOLUTION
  const size_t bytes = sizeof(cl_int) * (a.length + 1) * (b.length + 1);
  const cl::Buffer table(context, CL_MEM_READ_WRITE, bytes);
  fill_tiles.setArg(0, a.letters);
  fill_tiles.setArg(1, b.letters);
  fill_tiles.setArg(2, table);
  fill_tiles.setArg(3, a.length);
  fill_tiles.setArg(4, b.length);
  fill_tiles.setArg(5, side);

  const cl_int tile_rows = a.length / side + 1;
  const cl_int tile_columns = b.length / side + 1;
  for (cl_int diagonal = 0; diagonal < tile_rows + tile_columns - 1; ++diagonal) {
    fill_tiles.setArg(6, diagonal);
    queue.enqueueNDRangeKernel(fill_tiles, cl::NullRange, cl::NDRange(tile_rows));
  }

  cl_int distance = 0;
  queue.enqueueReadBuffer(table, CL_TRUE, bytes - sizeof(cl_int), sizeof(cl_int), &distance);
  return distance;
  // SKELETON
  //: // TODO: make the table, launch fill_tiles for each diagonal, and read the last cell.
  //: return -1;
  // END
}
