// OpenCL's entry points for platforms and devices.
#include <algorithm>

#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/optional_features.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/sub_devices.hpp"

using namespace workbook::trace;

namespace {

void require_somewhere_to_list(cl_uint room, const void* list, const cl_uint* count) {
  if ((room == 0 && list != nullptr) || (list == nullptr && count == nullptr)) {
    refuse(CL_INVALID_VALUE,
           "Either pass 0 and a null list to get the count, or a list and how many fit in it.");
  }
}

template <typename Handle>
void list_handles(const std::vector<Handle>& all, cl_uint room, Handle* list, cl_uint* count) {
  if (list != nullptr) std::copy_n(all.begin(), std::min<std::size_t>(room, all.size()), list);
  if (count != nullptr) *count = static_cast<cl_uint>(all.size());
}

// The limits and the type, which the recorder decides for the real device too.
bool reply_with_limits(const PlayedDevice& device, cl_device_info what, const Reply& reply) {
  switch (what) {
    case CL_DEVICE_TYPE:
      reply.with(device.type);
      return true;
    case CL_DEVICE_PLATFORM:
      reply.with(platform_of(device.id).id);
      return true;
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      reply.with(device.group_items);
      return true;
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      reply.with(Ids{device.group_items, device.group_items, device.group_items});
      return true;
    case CL_DEVICE_LOCAL_MEM_SIZE:
      reply.with(device.local_bytes);
      return true;
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
      reply.with(kMostConstantBytes);
      return true;
    default:
      return false;
  }
}

void reply_as_played(const PlayedDevice& device, cl_device_info what, const Reply& reply) {
  if (what == CL_DEVICE_NAME) return reply.text(device.name);
  if (what == CL_DEVICE_VENDOR) return reply.text(device.vendor);
  if (what == CL_DEVICE_VERSION) return reply.text(device.version);
  if (what == CL_DEVICE_EXTENSIONS) return reply.text(device.extensions);
  if (what == CL_DRIVER_VERSION) return reply.text(device.driver_version);
  if (what == CL_DEVICE_GLOBAL_MEM_SIZE) return reply.with(device.global_bytes);
  if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return reply.with(device.global_bytes / 4);
  if (what == CL_DEVICE_MEM_BASE_ADDR_ALIGN && device.base_alignment_bits != 0) {
    return reply.with(device.base_alignment_bits);
  }
  if (what == CL_DEVICE_DOUBLE_FP_CONFIG &&
      device.extensions.find("cl_khr_fp64") == std::string::npos) {
    return reply.with(cl_device_fp_config{0});
  }
  if (reply_with_features(device, what, reply)) return;
  reply.from(DRIVER(clGetDeviceInfo), settings().device, what);
}

}  // namespace

cl_int CL_API_CALL clGetPlatformIDs(cl_uint room, cl_platform_id* list, cl_uint* count) {
  return serve(__func__, [&] {
    if (!machine_shown()) return ok(DRIVER(clGetPlatformIDs)(room, list, count));
    require_somewhere_to_list(room, list, count);
    std::vector<cl_platform_id> all;
    for (const PlayedPlatform& platform : machine()) all.push_back(platform.id);
    list_handles(all, room, list, count);
    if (all.empty()) refuse(CL_PLATFORM_NOT_FOUND_KHR);
  });
}

cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room,
                                     void* value, size_t* size) {
  return serve(__func__, [&] {
    const Reply reply{room, value, size};
    if (!machine_shown() || platform == real_platform()) {
      return reply.from(DRIVER(clGetPlatformInfo), platform, what);
    }
    const PlayedPlatform& played = platform_of(platform);
    if (what == CL_PLATFORM_NAME || what == CL_PLATFORM_VENDOR) return reply.text(played.name);
    if (what == CL_PLATFORM_VERSION) {
      std::string newest = "OpenCL 1.2";
      for (const PlayedDevice& device : played.devices) newest = std::max(newest, device.version);
      return reply.text(newest);
    }
    reply.from(DRIVER(clGetPlatformInfo), real_platform(), what);
  });
}

cl_int CL_API_CALL clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                                  cl_device_id* list, cl_uint* count) {
  return serve(__func__, [&] {
    if (!machine_shown()) return ok(DRIVER(clGetDeviceIDs)(platform, type, room, list, count));
    // Debian's loader would pick a platform for a null one, and so hide the mistake.
    const PlayedPlatform& played = platform_of(platform);
    require_somewhere_to_list(room, list, count);
    if (count != nullptr) *count = 0;
    list_handles(devices_of_type(played, type), room, list, count);
  });
}

cl_int CL_API_CALL clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room,
                                   void* value, size_t* size) {
  return serve(__func__, [&] {
    const Reply reply{room, value, size};
    if (machine_shown() && reply_with_limits(device_of(device), what, reply)) return;
    if (reply_with_partitions(device, what, reply)) return;
    cl_device_id real = real_device(device);
    if (root_of(device) == real) return reply.from(DRIVER(clGetDeviceInfo), real, what);
    reply_as_played(device_of(device), what, reply);
  });
}

cl_int CL_API_CALL clRetainDevice(cl_device_id device) {
  return serve(__func__, [&] {
    if (root_of(device) != device) return retain(device, Type::device);
    real_device(device);
  });
}

cl_int CL_API_CALL clReleaseDevice(cl_device_id device) {
  return serve(__func__, [&] {
    if (root_of(device) != device) return release(device, Type::device);
    real_device(device);
  });
}
