#include "layer/shown_devices.hpp"

namespace workbook::layer {
namespace {

template <typename Handle>
void list_only(Handle handle, cl_uint room, Handle* list, cl_uint* count) {
  if (list != nullptr ? room == 0 : count == nullptr) trace::require_success(CL_INVALID_VALUE);
  if (list != nullptr) *list = handle;
  if (count != nullptr) *count = 1;
}

}  // namespace

std::vector<cl_device_id> all_devices(trace::Api& loader) {
  constexpr cl_uint kMost = 64;
  std::vector<cl_platform_id> platforms(kMost);
  cl_uint count = 0;
  trace::status_of([&] { loader.clGetPlatformIDs(kMost, platforms.data(), &count); });
  platforms.resize(std::min(count, kMost));
  std::vector<cl_device_id> all;
  for (cl_platform_id platform : platforms) {
    std::vector<cl_device_id> own(kMost);
    trace::status_of([&] {
      loader.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, kMost, own.data(), &count);
      all.insert(all.end(), own.begin(), own.begin() + std::min(count, kMost));
    });
  }
  return all;
}

ShownDevices::ShownDevices(trace::Api& loader, const Settings& settings)
    : ForwardingApi(loader), as_gpu_(settings.as_gpu) {
  if (settings.device.empty()) return;
  for (cl_device_id device : all_devices(loader)) {
    if (only_ == nullptr &&
        trace::ask_text(loader, &Api::clGetDeviceInfo, device, CL_DEVICE_NAME) == settings.device)
      only_ = device;
  }
  if (only_ == nullptr) throw std::runtime_error("the program has no device " + settings.device);
}

void ShownDevices::clGetPlatformIDs(cl_uint room, cl_platform_id* list, cl_uint* count) {
  if (only_ == nullptr) return next_.clGetPlatformIDs(room, list, count);
  list_only(trace::device_info<cl_platform_id>(next_, only_, CL_DEVICE_PLATFORM), room, list,
            count);
}

void ShownDevices::clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                                  cl_device_id* list, cl_uint* count) {
  if (only_ != nullptr) return list_only(only_, room, list, count);
  next_.clGetDeviceIDs(platform, real_type(type), room, list, count);
}

void ShownDevices::clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room,
                                   void* value, size_t* size_out) {
  next_.clGetDeviceInfo(device, what, room, value, size_out);
  if (!as_gpu_ || what != CL_DEVICE_TYPE || value == nullptr) return;
  auto& type = *static_cast<cl_device_type*>(value);
  if ((type & CL_DEVICE_TYPE_CPU) != 0) type ^= CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
}

cl_context ShownDevices::clCreateContextFromType(const cl_context_properties* properties,
                                                 cl_device_type type, trace::ContextCallback notify,
                                                 void* data) {
  if (only_ != nullptr) return next_.clCreateContext(properties, 1, &only_, notify, data);
  return next_.clCreateContextFromType(properties, real_type(type), notify, data);
}

cl_device_type ShownDevices::real_type(cl_device_type asked) const {
  return as_gpu_ && (asked & CL_DEVICE_TYPE_GPU) != 0 ? asked | CL_DEVICE_TYPE_CPU : asked;
}

}  // namespace workbook::layer
