#pragma once

#include <vector>

#include "ocl/bindings.hpp"

// The most that a device can do. A giga is 1,000,000,000.
struct Ceilings {
  double gb_per_s = 0;
  double gflop_per_s = 0;
};

struct Measurement {
  double upload_ms = 0;
  double kernel_ms = 0;
  double gb_per_s = 0;          // What the kernel reads and writes in a second.
  double gflop_per_s = 0;       // What it computes in a second.
  double roof_gflop_per_s = 0;  // The most that the ceilings allow this kernel.
};

// Uploads `values` to `in`, and measures the kernel over as many work-items. Each reads a float,
// does `steps` multiply-adds, and writes a float. The kernel's arguments are set, the queue is
// in-order and keeps times, and `runs` is odd.
Measurement roofline(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& in,
                     const std::vector<float>& values, int steps, int runs,
                     const Ceilings& ceilings);
