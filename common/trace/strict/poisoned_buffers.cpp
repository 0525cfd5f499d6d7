// Fresh memory is often zero by luck, so new buffers hold poison. The driver gets a copy of the
// host's data, as a GPU would, and no flags about the host, which a copied map would break.
#include <algorithm>
#include <cstring>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class PoisonedBuffers : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* data) override {
    if (data != nullptr && (!model_.in_answer || options_.shares_memory))
      return next_.clCreateBuffer(context, driver_flags(flags, data), bytes, data);
    std::vector<char> contents(bytes + padding_for(bytes));
    poison(contents.data(), contents.size(), ++buffers_);
    if (data != nullptr) std::memcpy(contents.data(), data, bytes);
    return next_.clCreateBuffer(context, (flags & kKernelAccessFlags) | CL_MEM_COPY_HOST_PTR,
                                contents.size(), contents.data());
  }

  cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                           const void* info) override {
    return next_.clCreateSubBuffer(buffer, flags & ~kHostAccessFlags, type, info);
  }

  cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       const cl_image_desc* shape, void* data) override {
    return next_.clCreateImage(context, driver_flags(flags, data), format, shape, data);
  }

 private:
  [[nodiscard]] cl_mem_flags driver_flags(cl_mem_flags flags, const void* data) const {
    const bool shared = (flags & CL_MEM_USE_HOST_PTR) != 0 && options_.shares_memory;
    if (data == nullptr) return flags & kKernelAccessFlags;
    return (flags & kKernelAccessFlags) | (shared ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR);
  }

  // Where no tracer stops an out-of-bounds write, it must not damage the check's heap. So an
  // answer's buffer on a CPU gets as much room as a count of elements for one of bytes would miss.
  [[nodiscard]] std::size_t padding_for(std::size_t bytes) const {
    constexpr std::size_t kMostPadding = 4 << 20;
    const bool padded =
        model_.in_answer && !options_.kernels_are_traced() &&
        device_info<cl_device_type>(next_, options_.device, CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CPU;
    return padded ? std::min(3 * bytes + kGuardBytes, kMostPadding) : 0;
  }

  unsigned buffers_ = 0;
};

}  // namespace

void add_poisoned_buffers(LayerStack& stack, const StrictOptions& options) {
  stack.push<PoisonedBuffers>(options);
}

}  // namespace workbook::trace
