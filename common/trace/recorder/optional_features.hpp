/// \file
/// What a played device says of its version and of its optional features.
#pragma once

#include "trace/recorder/state.hpp"

namespace workbook::trace {

/// Replies if `what` is such a query, and returns whether it was. Refuses the call, as a driver
/// does, if the query is newer than the device.
bool reply_with_features(const PlayedDevice& device, cl_device_info what, const Reply& reply);

/// Whether the device has device-side enqueue, by choice or because its version requires it.
bool plays_device_enqueue(const PlayedDevice& device);
/// Likewise for shared virtual memory of any kind.
bool plays_shared_memory(const PlayedDevice& device);

}  // namespace workbook::trace
