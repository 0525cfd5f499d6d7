// The device's limits stay real. But a launch that needs more than many GPUs have draws a warning,
// unless the program has asked about that limit.
#include "layer/parts.hpp"
#include "trace/strict/limits.hpp"

namespace workbook::layer {
namespace {

class UsualLimits : public Part {
 public:
  using Part::Part;

  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    asked_.insert(what);
    next_.clGetDeviceInfo(device, what, room, value, size_out);
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    if (what == CL_KERNEL_WORK_GROUP_SIZE) asked_.insert(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    next_.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size_out);
  }

  void on_ran(trace::CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    const trace::Object& kernel = *launch.details.kernel;
    compare(launch, "group-larger-than-usual", {"items", trace::items_in(launch.local)},
            trace::kMostGroupItems, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
      const trace::Object* buffer = model_.objects.look_up(launch.buffers[i]);
      if (buffer == nullptr || kernel.parameters[i].passing != trace::Passing::constant) continue;
      compare(launch, "constant-memory-limit", {"bytes", buffer->bytes}, trace::kMostConstantBytes,
              CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    }
  }

  // Later, the kernel's arguments may be others.
  void on_enqueue(trace::CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    compare(launch, "local-memory-limit",
            {"bytes", trace::local_bytes_of(*launch.details.kernel, shared_.loader, launch.device)},
            trace::kMostLocalBytes, CL_DEVICE_LOCAL_MEM_SIZE);
  }

 private:
  struct Need {
    const char* field;
    cl_ulong amount;
  };

  void compare(const trace::Command& launch, std::string_view rule, Need need, cl_ulong limit,
               cl_device_info query) const {
    if (need.amount <= limit || asked_.contains(query)) return;
    const Fields fields = {
        {"kernel", launch.kernel_name}, {need.field, need.amount}, {"limit", limit}};
    shared_.log.add_finding(LogRecord::Type::host_finding,
                            at_call(finding_for(rule, fields), launch.frames));
  }

  std::set<cl_device_info> asked_;
};

}  // namespace

void add_usual_limits(trace::LayerStack& stack, Shared& shared) {
  stack.push<UsualLimits>(shared);
}

}  // namespace workbook::layer
