// The real device states the limits of a GPU, some of which follow the traits. The rules hold
// launches to them: their own queries get the limit that is accepted, not the one that is stated.
#include <algorithm>
#include <map>

#include "trace/strict/strict.hpp"
#include "verdict/report.hpp"

namespace workbook::trace {
namespace {

class SmallLimits : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void on_answer_begin() override {
    asked_about_groups_ = false;
    kernel_limits_.clear();
  }

  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Reply reply{room, value, size_out};
    const bool is_part = device != options_.device;
    if (!is_real(device) || (is_part && what == CL_DEVICE_MAX_COMPUTE_UNITS))
      return next_.clGetDeviceInfo(device, what, room, value, size_out);
    switch (what) {
      case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return reply.with(device_limit("CL_DEVICE_MAX_WORK_GROUP_SIZE"));
      case CL_DEVICE_MAX_WORK_ITEM_SIZES: {
        const std::size_t side = device_limit("CL_DEVICE_MAX_WORK_ITEM_SIZES[0]");
        return reply.with(Ids{side, side, std::min(side, kMostGroupDepth)});
      }
      case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
        return reply.with(shown("CL_DEVICE_MEM_BASE_ADDR_ALIGN",
                                std::max(options_.traits.base_alignment_bits,
                                         device_info<cl_uint>(next_, device, what))));
      case CL_DEVICE_MAX_COMPUTE_UNITS:
        return reply.with(shown("CL_DEVICE_MAX_COMPUTE_UNITS", options_.traits.compute_units));
      case CL_DEVICE_LOCAL_MEM_SIZE:
        return reply.with(
            std::min(kMostLocalBytes, ask<cl_ulong>(next_, &Api::clGetDeviceInfo, device, what)));
      case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return reply.with(kMostConstantBytes);
      case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return reply.with(cl_ulong{kLargestBuffer});
      default:
        return next_.clGetDeviceInfo(device, what, room, value, size_out);
    }
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    const Reply reply{room, value, size_out};
    if (what == CL_KERNEL_WORK_GROUP_SIZE) return reply.with(kernel_limit(kernel, device));
    if (what != CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
      return next_.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size_out);
    reply.with(shown("CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE",
                     std::min(options_.traits.preferred_multiple, limit_below(kernel, device))));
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

  // Otherwise it is a rule that asks, in the middle of another call.
  [[nodiscard]] bool program_asks() const {
    return model_.call.name == "clGetDeviceInfo" || model_.call.name == "clGetKernelWorkGroupInfo";
  }

  template <typename Number>
  Number shown(const char* query, Number value, const std::string& kernel = {}) const {
    if (program_asks() && model_.in_answer && options_.traits.on_shown)
      options_.traits.on_shown({query, kernel, value});
    return value;
  }

  std::size_t device_limit(const char* query) {
    const auto real = device_info<size_t>(next_, options_.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    const std::size_t stated = options_.traits.group_items;
    if (!program_asks())
      return std::min(real, std::max(kMostGroupItems, asked_about_groups_ ? stated : 0));
    asked_about_groups_ = true;
    return shown(query, std::min(real, stated));
  }

  std::size_t limit_below(cl_kernel kernel, cl_device_id device) {
    return ask<size_t>(next_, &Api::clGetKernelWorkGroupInfo, kernel, device,
                       CL_KERNEL_WORK_GROUP_SIZE);
  }

  // It goes by the name, since two objects of one kernel have the same limit.
  std::size_t kernel_limit(cl_kernel kernel, cl_device_id device) {
    const std::string& name = model_.objects.look_up(kernel)->kernel_name;
    const std::size_t below = limit_below(kernel, device);
    if (program_asks() && !model_.in_answer) kernel_limits_.clear();  // The traits may be new.
    const bool was_asked = kernel_limits_.contains(name);
    if (!program_asks())
      return std::min(below, std::max(kMostGroupItems, was_asked ? kernel_limits_.at(name) : 0));
    if (!was_asked) {
      const std::vector<std::size_t>& limits = options_.traits.kernel_items;
      const std::size_t turn = std::min(kernel_limits_.size(), limits.size() - 1);
      const auto required = ask<Ids>(next_, &Api::clGetKernelWorkGroupInfo, kernel, device,
                                     CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
      kernel_limits_[name] = std::max(limits[turn], std::min(items_in(required), kMostGroupItems));
    }
    asked_about_groups_ = true;
    return shown("CL_KERNEL_WORK_GROUP_SIZE", std::min(below, kernel_limits_.at(name)), name);
  }

  bool asked_about_groups_ = false;
  std::map<std::string, std::size_t> kernel_limits_;  // Those that have been asked for.
};

}  // namespace

void add_small_limits(LayerStack& stack, const StrictOptions& options) {
  stack.push<SmallLimits>(options);
}

}  // namespace workbook::trace
