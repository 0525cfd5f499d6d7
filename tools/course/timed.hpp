/// \file
/// The exercises that the benchmark knows how to launch.
#pragma once

#include <array>
#include <string_view>

namespace workbook {

inline constexpr auto kTimedIds = std::to_array<std::string_view>(
    {"vector_add", "grid_stride", "add_float4", "fast_reduce", "max_pool", "fast_pool", "transpose",
     "transpose_tiled", "fast_transpose", "conv2d", "conv2d_tiled", "fast_conv", "matmul",
     "matmul_tiled", "fast_matmul"});

}  // namespace workbook
