#pragma once

#include <utility>
#include <vector>

#include "ocl/bindings.hpp"

inline constexpr int kKeyBits = 32;
inline constexpr int kDigitBits = 4;
inline constexpr int kDigits = 1 << kDigitBits;

// The three steps of a pass, already built. `length` is kDigits × the number of groups.
struct SortKernels {
  // (global const uint* in, global uint* counts, int n, int shift): a work-item for each key.
  cl::Kernel count_digits;
  // (global const uint* counts, global uint* starts, int length): a single work-item.
  cl::Kernel scan_counts;
  // That of radix_sort.cl: a work-item for each key.
  cl::Kernel scatter_keys;
};

// Returns the keys in rising order. There is at least one, and the queue is in-order. count_digits
// and scatter_keys run in groups of group_size.
std::vector<cl_uint> radix_sort(const cl::Context& context, cl::CommandQueue& queue,
                                SortKernels& kernels, const std::vector<cl_uint>& keys,
                                size_t group_size);
