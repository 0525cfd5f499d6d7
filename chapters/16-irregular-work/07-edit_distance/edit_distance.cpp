#include "edit_distance.hpp"

cl_int edit_distance(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& fill_tiles,
                     const Text& a, const Text& b, cl_int side) {
  // TODO: make the table, launch fill_tiles for each diagonal, and read the last cell.
  return -1;
}
