/// \file
/// The shape and the weights of the work `stencil`, which its launches need too.
#pragma once

#include <algorithm>
#include <cstddef>

namespace workbook::bench::stencil {

inline constexpr int kDepth = 256;
inline constexpr float kCentre = 0.4F;
inline constexpr float kSide = 0.1F;

/// The width and the height of a block that has about as many points as a square of this side.
inline std::size_t edge_for(std::size_t side) {
  return std::max<std::size_t>(side / 16, 3);
}

}  // namespace workbook::bench::stencil
