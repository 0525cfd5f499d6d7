#include "trace/recorder/machine.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "trace/recorder/state.hpp"
#include "trace/recorder/sub_devices.hpp"

namespace workbook::trace {
namespace {

Machine& shown() {
  static Machine machine;
  return machine;
}

// It stays usable, though unlisted, while another machine is played: checks have a context on it.
PlayedPlatform& real_one() {
  static PlayedPlatform platform;
  return platform;
}

// An address that nothing else has, to serve as a handle.
template <typename Handle>
Handle new_handle() {
  static std::deque<std::max_align_t> places;
  return reinterpret_cast<Handle>(&places.emplace_back());
}

template <typename T>
T real(cl_device_info what) {
  return ask<T>(DRIVER(clGetDeviceInfo), settings().device, what);
}

}  // namespace

void show_real_machine() {
  // Oclgrind, the kernel debugger, claims to be of every type at once.
  const auto type = real<cl_device_type>(CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  const bool capped = !plain();
  const PlayedDevice device{
      .type = (type & CL_DEVICE_TYPE_CPU) != 0 ? CL_DEVICE_TYPE_CPU : type,
      .local_bytes = std::min(capped ? kMostLocalBytes : ~cl_ulong{0},
                              real<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)),
      .group_items = std::min(capped ? kMostGroupItems : ~std::size_t{0},
                              real<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
      .id = settings().device};
  real_one() = {.devices = {device}, .id = real_platform()};
  shown() = {real_one()};
}

Machine play(Machine machine) {
  for (PlayedPlatform& platform : machine) {
    platform.id = new_handle<cl_platform_id>();
    for (PlayedDevice& device : platform.devices) device.id = new_handle<cl_device_id>();
  }
  return shown() = std::move(machine);
}

bool machine_shown() {
  return settings().device != nullptr;
}

const Machine& machine() {
  return shown();
}

const PlayedPlatform& platform_of(cl_platform_id platform) {
  for (const PlayedPlatform& known : machine()) {
    if (known.id == platform) return known;
  }
  refuse(CL_INVALID_PLATFORM);
}

const PlayedPlatform& platform_of(cl_device_id device) {
  device = root_of(device);
  if (machine_shown() && device == settings().device) return real_one();
  for (const PlayedPlatform& platform : machine()) {
    for (const PlayedDevice& known : platform.devices) {
      if (known.id == device) return platform;
    }
  }
  refuse(CL_INVALID_DEVICE);
}

const PlayedDevice& device_of(cl_device_id device) {
  const std::vector<PlayedDevice>& devices = platform_of(device).devices;
  return *std::find_if(devices.begin(), devices.end(),
                       [&](const PlayedDevice& known) { return known.id == root_of(device); });
}

cl_device_id real_device(cl_device_id device) {
  if (!machine_shown()) return device;
  platform_of(device);
  return settings().device;
}

cl_platform_id real_platform() {
  return real<cl_platform_id>(CL_DEVICE_PLATFORM);
}

std::vector<cl_device_id> devices_of_type(const PlayedPlatform& platform, cl_device_type type) {
  constexpr cl_device_type kKnownTypes = 2 * CL_DEVICE_TYPE_CUSTOM - 1;
  if (type != CL_DEVICE_TYPE_ALL && (type == 0 || (type & ~kKnownTypes) != 0)) {
    refuse(CL_INVALID_DEVICE_TYPE);
  }
  std::vector<cl_device_id> found;
  for (const PlayedDevice& device : platform.devices) {
    const bool is_default = &device == platform.devices.data();
    if ((type & (device.type | (is_default ? CL_DEVICE_TYPE_DEFAULT : 0))) != 0) {
      found.push_back(device.id);
    }
  }
  if (found.empty()) refuse(CL_DEVICE_NOT_FOUND);
  return found;
}

}  // namespace workbook::trace
