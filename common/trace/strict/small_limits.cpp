// The real device states no higher limits than a small GPU's. The rules hold launches to them.
#include <algorithm>

#include "trace/strict/strict.hpp"
#include "verdict/report.hpp"

namespace workbook::trace {
namespace {

class SmallLimits : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Reply reply{room, value, size_out};
    if (!is_real(device)) return next_.clGetDeviceInfo(device, what, room, value, size_out);
    switch (what) {
      case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return reply.with(group_items());
      case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return reply.with(Ids{group_items(), group_items(), group_items()});
      case CL_DEVICE_LOCAL_MEM_SIZE:
        return reply.with(
            std::min(kMostLocalBytes, ask<cl_ulong>(next_, &Api::clGetDeviceInfo, device, what)));
      case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return reply.with(kMostConstantBytes);
      default:
        return next_.clGetDeviceInfo(device, what, room, value, size_out);
    }
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    if (what != CL_KERNEL_WORK_GROUP_SIZE || !is_real(device))
      return next_.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size_out);
    Reply{room, value, size_out}.with(std::min(
        group_items(), ask<size_t>(next_, &Api::clGetKernelWorkGroupInfo, kernel, device, what)));
  }

  cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* data) override {
    if (bytes > kLargestBuffer)
      return_error(CL_INVALID_BUFFER_SIZE, "buffer-size", {{"bytes", bytes}});
    return next_.clCreateBuffer(context, flags, bytes, data);
  }

#ifdef CL_VERSION_2_0
  void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes,
                   cl_uint alignment) override {
    if (bytes > kLargestBuffer)
      return_error(CL_INVALID_BUFFER_SIZE, "svm-size", {{"bytes", bytes}});
    return next_.clSVMAlloc(context, flags, bytes, alignment);
  }
#endif

 private:
  bool is_real(cl_device_id device) const {
    return model_.objects.root_of(device) == options_.device;
  }

  [[nodiscard]] std::size_t group_items() const {
    return std::min(kMostGroupItems, ask<std::size_t>(next_, &Api::clGetDeviceInfo, options_.device,
                                                      CL_DEVICE_MAX_WORK_GROUP_SIZE));
  }
};

}  // namespace

void add_small_limits(LayerStack& stack, const StrictOptions& options) {
  stack.push<SmallLimits>(options);
}

}  // namespace workbook::trace
