/// \file
/// Sub-devices of the real device or of a played one. The whole real device does their work.
#pragma once

#include "trace/recorder/state.hpp"

namespace workbook::trace {

/// The device that clGetDeviceIDs lists: this one, or the one of which it is a part.
cl_device_id root_of(cl_device_id device);

/// The compute units of each part that these properties ask for. Refuses the call if the device
/// cannot be split like that.
std::vector<cl_uint> plan_split(cl_device_id device,
                                const cl_device_partition_property* properties);
/// The properties have been through plan_split().
cl_device_id add_sub_device(cl_device_id parent, cl_uint units,
                            const cl_device_partition_property* properties);

/// Replies if `what` concerns partitions or compute units, and returns whether it did. The real
/// device is left to speak for itself.
bool reply_with_partitions(cl_device_id device, cl_device_info what, const Reply& reply);

}  // namespace workbook::trace
