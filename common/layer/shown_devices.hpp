/// \file
/// Which devices the program sees.
#pragma once

#include "layer/settings.hpp"
#include "trace/model/api.hpp"

namespace workbook::layer {

/// Those of all platforms.
std::vector<cl_device_id> all_devices(trace::Api& loader);

/// The loader as it is, unless the settings choose one device or make the CPU pose as a GPU.
class ShownDevices : public trace::ForwardingApi {
 public:
  ShownDevices(trace::Api& loader, const Settings& settings);

  /// Null if the program sees them all. Otherwise it gets this one, whatever type it asks for.
  [[nodiscard]] cl_device_id only_device() const { return only_; }

  void clGetPlatformIDs(cl_uint room, cl_platform_id* list, cl_uint* count) override;
  void clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* list, cl_uint* count) override;
  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override;
  cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                     trace::ContextCallback notify, void* data) override;

 private:
  [[nodiscard]] cl_device_type real_type(cl_device_type asked) const;

  bool as_gpu_;
  cl_device_id only_ = nullptr;
};

}  // namespace workbook::layer
