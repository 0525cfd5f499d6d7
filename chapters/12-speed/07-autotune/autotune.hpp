#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ocl/bindings.hpp"

// One way to do the job: a launch in one dimension.
struct Candidate {
  cl::Kernel kernel;      // Its arguments are set, also those in local memory.
  std::size_t items = 0;  // The global size, a multiple of the local size.
  std::size_t group = 0;  // The local size.
};

// Returns the index of the fastest candidate that fits the device, runs, and fills `out` with the
// `expected` floats, or std::nullopt if there is none. The queue is in-order and keeps times.
std::optional<std::size_t> autotune(const cl::Device& device, cl::CommandQueue& queue,
                                    const std::vector<Candidate>& candidates, const cl::Buffer& out,
                                    const std::vector<float>& expected);
