// A launch needs more constant or local memory than the device has.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MemoryLimit : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    const Object& kernel = *launch.details.kernel;
    for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
      const Object* buffer = model_.objects.look_up(kernel.arguments[i].memory);
      if (buffer == nullptr || kernel.parameters[i].passing != Passing::constant) continue;
      require_room(launch, "constant-memory-limit", buffer->bytes,
                   CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    }
    require_room(launch, "local-memory-limit", local_bytes_of(kernel, device_, launch.device),
                 CL_DEVICE_LOCAL_MEM_SIZE);
  }

 private:
  void require_room(const CommandNode& launch, std::string_view rule, cl_ulong bytes,
                    cl_device_info query) const {
    const auto limit = ask<cl_ulong>(device_, &Api::clGetDeviceInfo, launch.device, query);
    if (bytes <= limit) return;
    send(ReportEntry::Type::finding,
         finding_for(rule, {{"kernel", launch.kernel_name}, {"bytes", bytes}, {"limit", limit}},
                     launch.details.kernel->answer_file),
         launch.frames);
    if (options_.enforce) return_error(CL_OUT_OF_RESOURCES);
  }
};

}  // namespace

HostRule* new_memory_limit_rule(const RuleContext& context) {
  return new MemoryLimit(context);
}

}  // namespace workbook::trace
