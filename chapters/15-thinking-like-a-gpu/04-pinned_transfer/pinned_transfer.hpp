#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "ocl/bindings.hpp"

// Puts the next `count` floats of a file at `to`. They are there when it returns.
using Reader = std::function<void(float* to, std::size_t count)>;

// Fills `values` with the n floats that `read` gives, `chunk` of them at a time. The queue is
// in-order, and n and chunk are at least 1.
void pinned_transfer(const cl::Context& context, cl::CommandQueue& queue, const Reader& read,
                     const cl::Buffer& values, std::size_t n, std::size_t chunk);
