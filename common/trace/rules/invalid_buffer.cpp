// The error conditions of the functions that create buffers, images and shared memory.
#include <bit>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class InvalidBuffer : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes,
                             void* data) override {
    require_valid_flags(context, flags, data);
    if (bytes == 0) return_error(CL_INVALID_BUFFER_SIZE, "buffer-size", {{"bytes", bytes}});
  }

  void before_clCreateImage(cl_context context, cl_mem_flags flags,
                            const cl_image_format* /*format*/, const cl_image_desc* /*shape*/,
                            void* data) override {
    require_valid_flags(context, flags, data);
  }

  void before_clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                const void* info) override {
    const Object& parent = model_.objects.get(buffer, ObjectType::memory);
    if (parent.whole != buffer) return_error(CL_INVALID_MEM_OBJECT, "sub-buffer-of-sub-buffer");
    if (!fits_parent(flags, parent.flags)) return_error(CL_INVALID_VALUE, "sub-buffer-flags");
    if (info == nullptr || type != CL_BUFFER_CREATE_TYPE_REGION) return_error(CL_INVALID_VALUE);
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);
    if (size == 0) return_error(CL_INVALID_BUFFER_SIZE, "sub-buffer-empty");
    if (origin > parent.bytes || size > parent.bytes - origin) {
      return_error(CL_INVALID_VALUE, "sub-buffer-too-large",
                   {{"size", size}, {"origin", origin}, {"bytes", parent.bytes}});
    }
    const cl_uint alignment =
        ask<cl_uint>(device_, &Api::clGetDeviceInfo, parent.parent->devices.front(),
                     CL_DEVICE_MEM_BASE_ADDR_ALIGN) /
        8;
    if (origin % alignment != 0) {
      return_error(CL_MISALIGNED_SUB_BUFFER_OFFSET, "sub-buffer-misaligned",
                   {{"origin", origin}, {"alignment", alignment}});
    }
  }

#ifdef CL_VERSION_2_0
  void before_clSVMAlloc(cl_context /*context*/, cl_svm_mem_flags /*flags*/, size_t bytes,
                         cl_uint /*alignment*/) override {
    if (bytes == 0) return_error(CL_INVALID_BUFFER_SIZE, "svm-size", {{"bytes", bytes}});
  }
#endif

 private:
  // A sub-buffer may allow less than its buffer, but not more.
  static bool fits_parent(cl_mem_flags flags, cl_mem_flags parent) {
    const cl_mem_flags kernel = parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    const cl_mem_flags host = parent & kHostAccessFlags;
    return (flags & (kHostDataFlags | CL_MEM_ALLOC_HOST_PTR)) == 0 &&
           (kernel == 0 || (flags & kKernelAccessFlags & ~kernel) == 0) &&
           (host == 0 || (flags & kHostAccessFlags & ~(host | CL_MEM_HOST_NO_ACCESS)) == 0);
  }

  void require_valid_flags(cl_context context, cl_mem_flags flags, const void* data) const {
    model_.objects.get(context, ObjectType::context);
    if (std::popcount(flags & kKernelAccessFlags) > 1 ||
        std::popcount(flags & kHostAccessFlags) > 1 ||
        ((flags & CL_MEM_USE_HOST_PTR) != 0 &&
         (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) != 0))
      return_error(CL_INVALID_VALUE, "contradicting-memory-flags");
    if (((flags & kHostDataFlags) != 0) != (data != nullptr)) return_error(CL_INVALID_HOST_PTR);
  }
};

}  // namespace

HostRule* new_invalid_buffer_rule(const RuleContext& context) {
  return new InvalidBuffer(context);
}

}  // namespace workbook::trace
