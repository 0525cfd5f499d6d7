#include <algorithm>
#include <array>
#include <utility>

#include "trace/play/play.hpp"

namespace workbook::trace {

Script::Script(Api& driver, cl_device_id real_device) {
  if (real_device == nullptr) return;
  // Oclgrind, the kernel debugger, claims to be of every type at once.
  const auto type =
      ask<cl_device_type>(driver, &Api::clGetDeviceInfo, real_device, CL_DEVICE_TYPE) &
      ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  real.devices = {
      {.type = (type & CL_DEVICE_TYPE_CPU) != 0 ? CL_DEVICE_TYPE_CPU : type, .id = real_device}};
  real.id = ask<cl_platform_id>(driver, &Api::clGetDeviceInfo, real_device, CL_DEVICE_PLATFORM);
  machine = {real};
}

PlayedMachine Script::play(PlayedMachine played, Objects& objects) {
  for (PlayedPlatform& platform : played) {
    platform.id = static_cast<cl_platform_id>(objects.new_handle());
    for (PlayedDevice& device : platform.devices)
      device.id = static_cast<cl_device_id>(objects.new_handle());
  }
  return machine = std::move(played);
}

cl_device_id Script::root_of(cl_device_id device) const {
  const auto part = sub_devices.find(device);
  return part != sub_devices.end() ? root_of(part->second.parent) : device;
}

const PlayedPlatform& Script::platform_of(cl_platform_id platform) const {
  for (const PlayedPlatform& known : machine) {
    if (known.id == platform) return known;
  }
  return_error(CL_INVALID_PLATFORM);
}

const PlayedPlatform& Script::platform_of(cl_device_id device) const {
  device = root_of(device);
  if (device == real.devices.front().id) return real;
  for (const PlayedPlatform& platform : machine) {
    for (const PlayedDevice& known : platform.devices) {
      if (known.id == device) return platform;
    }
  }
  return_error(CL_INVALID_DEVICE);
}

const PlayedDevice& Script::device_of(cl_device_id device) const {
  const std::vector<PlayedDevice>& devices = platform_of(device).devices;
  return *std::find_if(devices.begin(), devices.end(),
                       [&](const PlayedDevice& known) { return known.id == root_of(device); });
}

cl_device_id Script::real_for(cl_device_id device) const {
  static_cast<void>(platform_of(device));
  return real.devices.front().id;
}

PlayedKernel Script::kernel_for(cl_kernel kernel) const {
  const auto found = kernels.find(kernel);
  return found != kernels.end() ? found->second : PlayedKernel{};
}

cl_ulong Script::time_of(const Command& command, cl_profiling_info moment) const {
  // Some drivers count from 1970, and their readings do not fit a double. That costs a benchmark
  // only a fraction of a microsecond, so with played durations the clock has run only for days.
  const cl_ulong queued = durations ? 987'654'321'012'345 + command.id * 4'000'000'000'000
                                    : 1'767'654'321'012'345'678 + command.id * 10'000'000'000;
  const cl_ulong varied = command.id % 997;
  const cl_ulong usual = 1'404'570 + 7'919 * varied + (command.id % 2) * 5'000'000'000;
  const cl_ulong run = durations ? durations(command) : usual;
  const cl_ulong start = 170'003 + 101 * varied + (command.id % 2) * 4'400'000'000;
  const std::array<cl_ulong, 4> delays = {0, 20'011 + 13 * varied, start, start + run};
  return queued + delays.at(moment - CL_PROFILING_COMMAND_QUEUED);
}

}  // namespace workbook::trace
