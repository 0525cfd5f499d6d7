/// \file
/// Which kind of device one of our kernels is written for. The names appear in JSON.
#pragma once

#include <string_view>

namespace workbook::bench {

inline constexpr const char* kForCpu = "CPU";
inline constexpr const char* kForGpu = "GPU";
inline constexpr const char* kForAny = "any";

inline constexpr const char* kNaiveRung = "1-naive";

/// The solution and the rungs above the naive one are for a GPU. The rung for a CPU is a branch of
/// its own, and its name says so.
inline const char* device_of_rung(std::string_view name) {
  return name == kNaiveRung ? kForAny : name.ends_with("-cpu") ? kForCpu : kForGpu;
}

}  // namespace workbook::bench
