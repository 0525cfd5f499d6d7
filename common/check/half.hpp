/// \file
/// OpenCL C's `half` on the host: a sign, 5 bits of exponent with a bias of 15, and 10 of fraction.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace workbook::check {

inline constexpr int kHalfInfinity = 0x7C00;
inline constexpr int kHalfSign = 0x8000;

/// The bits of the nearest half.
inline std::uint16_t to_half(double value) {
  const int sign = std::signbit(value) ? kHalfSign : 0;
  if (!std::isfinite(value)) return sign | kHalfInfinity | (std::isnan(value) ? 0x200 : 0);
  const int exponent = value == 0 ? -14 : std::max(std::ilogb(value), -14);
  const auto steps = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), 10 - exponent)));
  return sign | std::min((exponent + 14) * 1024 + steps, kHalfInfinity);
}

inline double from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  return (bits & kHalfSign) != 0 ? -size : size;
}

}  // namespace workbook::check
