/// \file
/// For the checks that show an answer one played device after another.
#pragma once

#include <string>

#include "check/check.hpp"

namespace workbook::check::asking {

/// Makes this the machine's only device, until the next one is played.
inline cl::Device play_alone(const trace::PlayedDevice& device) {
  return cl::Device(trace::play({{"Workbook", {device}}}).front().devices.front().id);
}

/// Whether all of the latest call's OpenCL calls succeeded. The recorder explains one that did not.
inline testing::AssertionResult no_call_failed() {
  for (const trace::ApiCall& made : last_call().calls) {
    if (made.code == CL_SUCCESS) continue;
    return failure({.kind = Kind::task_not_done,
                    .message = fmt::format("{} failed with {}\nAsk the device first, so that no "
                                           "call has to fail.",
                                           made.name, ocl::error_name(made.code)),
                    .frames = made.frames});
  }
  return testing::AssertionSuccess();
}

/// A kernel of the checks that multiplies by the macro FACTOR, with that macro set.
inline std::string scaling_source(int factor) {
  return fmt::format("#define FACTOR {}\n{}", factor,
                     given_source("13-optional-features/scale.cl"));
}

template <typename T>
std::vector<T> times(int factor, std::vector<T> values) {
  for (T& value : values) value *= static_cast<T>(factor);
  return values;
}

}  // namespace workbook::check::asking
