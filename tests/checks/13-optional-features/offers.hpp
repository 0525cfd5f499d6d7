/// \file
/// Whether the real device has the features that came after OpenCL 1.2, and how to build for them.
#pragma once

#include <string>

#include "check/features.hpp"
#include "text/text.hpp"

namespace workbook::check::offers {

inline int major_version() {
  return device().getInfo<CL_DEVICE_VERSION>().at(7) - '0';
}

/// A query that came with OpenCL 3.0, for a feature that 2.x requires and 1.2 lacks.
template <typename T>
bool answers_yes(cl_device_info what) {
  if (major_version() < 3) return major_version() == 2;
  T answer{};
  device().getInfo(what, &answer);
  return answer != 0;
}

inline bool shared_virtual_memory() {
  cl_device_svm_capabilities kinds = 0;
  if (major_version() >= 2) device().getInfo(CL_DEVICE_SVM_CAPABILITIES, &kinds);
  return (kinds & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;
}

/// Acquire and release across the whole device, for atomic functions and for fences.
inline bool ordered_atomics() {
  if (major_version() < 3) return major_version() == 2;
  constexpr cl_bitfield kNeeded = CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_DEVICE;
  cl_bitfield functions = 0;
  cl_bitfield fences = 0;
  device().getInfo(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, &functions);
  device().getInfo(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, &fences);
  return (functions & fences & kNeeded) == kNeeded;
}

inline bool sub_groups() {
  if (major_version() >= 3) return answers_yes<cl_uint>(CL_DEVICE_MAX_NUM_SUB_GROUPS);
  return major_version() == 2 &&
         contains(" " + device().getInfo<CL_DEVICE_EXTENSIONS>() + " ", " cl_khr_subgroups ");
}

inline bool pipes() {
  return answers_yes<cl_bool>(CL_DEVICE_PIPE_SUPPORT);
}

inline bool device_enqueue() {
  return answers_yes<cl_bitfield>(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
}

/// The version of OpenCL C in which the device has those features.
inline Dialect newer_language(std::string prelude = "") {
  return {major_version() >= 3 ? "-cl-std=CL3.0" : "-cl-std=CL2.0", std::move(prelude)};
}

}  // namespace workbook::check::offers
