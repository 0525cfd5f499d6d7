/// \file
/// The platforms and devices that callers see: the real device alone, or a played machine.
#pragma once

#include "trace/recorder.hpp"

namespace workbook::trace {

void show_real_machine();

/// False until the recorder starts. Until then the loader's own platforms show.
bool machine_shown();
const Machine& machine();

/// These refuse the call if the handle is not one of the machine's. A sub-device counts as the
/// device of which it is a part.
const PlayedPlatform& platform_of(cl_platform_id platform);
const PlayedPlatform& platform_of(cl_device_id device);
const PlayedDevice& device_of(cl_device_id device);
/// The device that does the work of this one.
cl_device_id real_device(cl_device_id device);
cl_platform_id real_platform();

/// Refuses the call if the platform has none of this type.
std::vector<cl_device_id> devices_of_type(const PlayedPlatform& platform, cl_device_type type);

}  // namespace workbook::trace
