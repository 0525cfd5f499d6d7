/// \file
/// The ways in which one strict device differs from another. They cost nothing to change, since the
/// device keeps its handle, its contexts and its built programs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trace/strict/limits.hpp"

namespace workbook::trace {

/// Something that a program has learnt about the device.
struct ShownTrait {
  std::string query{};   ///< "CL_KERNEL_WORK_GROUP_SIZE". Empty for a callback that runs at once.
  std::string kernel{};  ///< If the query is about one.
  std::size_t value = 0;
};

/// No limit is above the real device's. Whatever limits are stated, a group of kMostGroupItems is
/// accepted, as the tasks promise. A larger one is accepted only once the program has asked.
struct DeviceTraits {
  std::size_t group_items = kMostGroupItems;
  /// The limit of the first kernel that is asked about, of the second, and so on. The last one
  /// holds for all further kernels.
  std::vector<std::size_t> kernel_items{kMostGroupItems};
  std::size_t preferred_multiple = 32;
  cl_uint base_alignment_bits = 0;  ///< The real device's holds if it is larger.
  std::size_t row_step = 16;  ///< An image's pitch is the next multiple above its width, in pixels.
  cl_uint compute_units = 4;
  /// A callback for a command that can run is called inside clSetEventCallback.
  bool calls_back_at_once = false;
  std::function<void(const ShownTrait&)> on_shown{};
};

}  // namespace workbook::trace
