#pragma once

#include <algorithm>

#include "ocl/bindings.hpp"

// A matrix in CSR, in the device's memory.
struct SparseMatrix {
  cl_int rows = 0;
  cl_int entries = 0;
  cl::Buffer row_start{};  // rows + 1 ints
  cl::Buffer columns{};    // an int for each entry
  cl::Buffer values{};     // a float for each entry
};

// Enqueues y = a x. `scratch` has room for max(a.entries, 1024) ints or floats. `program` is
// spmv_balanced.cl, already built. The queue is in-order, and the caller waits for it.
void spmv_balanced(cl::CommandQueue& queue, const cl::Program& program, const SparseMatrix& a,
                   const cl::Buffer& x, const cl::Buffer& y, const cl::Buffer& scratch);
