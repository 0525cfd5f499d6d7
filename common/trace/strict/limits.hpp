/// \file
/// The limits of a small GPU, to which the strict device keeps.
#pragma once

#include "ocl/api.hpp"

namespace workbook::trace {

inline constexpr size_t kMostGroupItems = 256;
inline constexpr size_t kMostGroupDepth = 64;  ///< In dimension 2.
inline constexpr cl_ulong kMostLocalBytes = 32 << 10;
inline constexpr cl_ulong kMostConstantBytes = 64 << 10;

}  // namespace workbook::trace
