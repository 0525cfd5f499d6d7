/// \file
/// The made-up platforms, devices, kernels and times that a check can have the answer see.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trace/model/command.hpp"
#include "trace/strict/limits.hpp"

namespace workbook::trace {

/// A device of a played machine. Its work is done by the real device.
struct PlayedDevice {
  std::string name{};
  cl_device_type type = CL_DEVICE_TYPE_CPU;
  std::string vendor = "Workbook";
  std::string version = "OpenCL 1.2";
  std::string extensions{};
  cl_uint compute_units = 4;
  cl_ulong global_bytes = cl_ulong{1} << 30;
  cl_ulong local_bytes = kMostLocalBytes;
  std::size_t group_items = kMostGroupItems;
  cl_uint base_alignment_bits = 0;  ///< A multiple of the real device's; 0 for that itself.
  std::string driver_version = "1.0";
  /// The optional features. The device also has all that its `version` requires.
  cl_bitfield svm = 0;
  bool ordered_atomics = false;
  bool sub_groups = false;
  bool pipes = false;
  bool device_enqueue = false;
  bool native_kernels = false;
  std::vector<cl_device_partition_property> partitions{};  ///< The schemes that can split it.
  cl_device_id id = nullptr;                               ///< Filled in by play().
};

struct PlayedPlatform {
  std::string name{};
  std::vector<PlayedDevice> devices{};
  cl_platform_id id = nullptr;  ///< Filled in by play().
};

using PlayedMachine = std::vector<PlayedPlatform>;

struct PlayedKernel {
  /// CL_KERNEL_WORK_GROUP_SIZE, unless the device's limit is lower. A larger group is a finding.
  std::size_t group_items = ~std::size_t{0};
  cl_int launch_code = CL_SUCCESS;  ///< Any other code makes each launch fail with it,
  int good_launches = 0;            ///< but for so many at first.
};

/// Given a command, the nanoseconds from its START to its END: at most an hour, and the same
/// whenever it is asked.
using Durations = std::function<cl_ulong(const Command&)>;

}  // namespace workbook::trace
