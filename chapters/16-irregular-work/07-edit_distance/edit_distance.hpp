#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// A text in the device's memory, with one char for each letter.
struct Text {
  cl::Buffer letters{};
  cl_int length = 0;
};

// Returns the fewest insertions, deletions and replacements of one letter that turn a into b. The
// kernel is that of edit_distance.cl, its tiles have side × side cells, and the queue is in-order.
cl_int edit_distance(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& fill_tiles,
                     const Text& a, const Text& b, cl_int side);
