// A call takes a pointer to shared virtual memory, and is given something else.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class SvmPointer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_svm_access(const void* start, std::size_t bytes) override {
    const Field call("call", model_.call.name);
    if (start == nullptr) reject(CL_INVALID_VALUE, "svm-null-pointer", {call});
    const Allocation* allocation = model_.memory.allocation_at(start);
    if (allocation == nullptr) reject(CL_INVALID_VALUE, "svm-pointer-not-shared", {call});
    if (allocation->freed) {
      report("svm-use-after-free", {call});
      if (options_.enforce || allocation->expected.empty()) return_error(CL_INVALID_VALUE);
    }
    const std::size_t room = allocation->bytes - allocation->offset_of(start);
    if (bytes > room)
      reject(CL_INVALID_VALUE, "svm-overrun", {call, {"bytes", bytes}, {"room", room}});
  }

  void on_start(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    for (const Allocation* allocation : launch.details.allocations)
      on_svm_access(allocation->start, 0);
  }

#ifdef CL_VERSION_2_0
  void before_clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index,
                                       const void* pointer) override {
    const Object& object = model_.objects.get(kernel, ObjectType::kernel);
    if (index >= object.parameters.size()) return_error(CL_INVALID_ARG_INDEX);
    const Parameter& parameter = object.parameters[index];
    if (parameter.is_known && parameter.passing != Passing::global &&
        parameter.passing != Passing::constant) {
      return_error(CL_INVALID_ARG_VALUE, "svm-argument-not-a-pointer",
                   {{"index", index}, {"parameter", declaration_of(parameter)}});
    }
    // Only in a kernel of the checks can a missing `const` be trusted to mean a write.
    const Allocation* allocation = model_.memory.allocation_at(pointer);
    if (allocation != nullptr && (allocation->flags & CL_MEM_READ_ONLY) != 0 &&
        !parameter.read_only && object.answer_file.empty())
      report("svm-read-only", {{"kernel", object.kernel_name}, {"parameter", parameter.name}});
  }

  void before_clSetKernelExecInfo(cl_kernel /*kernel*/, cl_kernel_exec_info /*what*/, size_t bytes,
                                  const void* value) override {
    if (value == nullptr || bytes == 0 || bytes % sizeof(void*) != 0)
      return_error(CL_INVALID_VALUE, "svm-list-size", {{"bytes", bytes}});
    model_.use_host(value, bytes);
    if (model_.memory.allocation_at(value) != nullptr)
      reject(CL_INVALID_VALUE, "svm-memory-as-list");
  }
#endif
};

}  // namespace

HostRule* new_svm_pointer_rule(const RuleContext& context) {
  return new SvmPointer(context);
}

}  // namespace workbook::trace
