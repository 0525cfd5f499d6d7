// A command uses shared virtual memory that is mapped, or maps and unmaps do not pair up.
#include <algorithm>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class SvmMapping : public HostRule {
 public:
  using HostRule::HostRule;

  void on_start(CommandNode& launch) override {
    if (launch.kernel != nullptr && uses_mapped_memory(launch))
      report("svm-still-mapped", {{"command", launch.name}});
  }

  void on_svm_free(const void* pointer, bool /*enqueued*/) override {
    const Allocation* allocation = model_.memory.allocation_at(pointer);
    if (allocation == nullptr || allocation->start != pointer || allocation->maps.empty()) return;
    report_at(model_.commands.at(allocation->maps.front().command).frames, "map-leak",
              {{"unmap", "clEnqueueSVMUnmap"}});
  }

#ifdef CL_VERSION_2_0
  void on_enqueue(CommandNode& command) override {
    if ((command.type == CL_COMMAND_SVM_MEMCPY || command.type == CL_COMMAND_SVM_MEMFILL) &&
        uses_mapped_memory(command))
      reject_if_enforced(CL_INVALID_OPERATION, "svm-copy-while-mapped",
                         {{"command", command.name}});
  }

  void before_clEnqueueSVMUnmap(cl_command_queue /*queue*/, void* pointer, cl_uint /*waits*/,
                                const cl_event* /*wait_list*/, cl_event* /*event*/) override {
    const SvmMap* map = model_.use_svm(pointer, 0).map_at(pointer);
    if (map == nullptr) reject(CL_INVALID_VALUE, "svm-unmap-without-map");
    if (!map->open) report_unfinished(model_.commands.at(map->command), "svm-unmap-before-wait");
    if (map->flags == CL_MAP_WRITE_INVALIDATE_REGION)
      suspect_at(model_.commands.at(map->command).frames, "read-of-invalidated-map");
  }
#endif

 private:
  [[nodiscard]] bool uses_mapped_memory(const CommandNode& command) const {
    for (const Allocation* allocation : command.details.allocations) {
      for (const SvmMap& map : allocation->maps) {
        if (map.for_writing() || !only_reads(command, *allocation)) return true;
      }
    }
    return false;
  }

  // A copy lists its destination first. A kernel may write wherever a pointer in memory leads.
  [[nodiscard]] bool only_reads(const CommandNode& command, const Allocation& allocation) const {
    if (command.kernel == nullptr)
      return command.details.host.is_destination || command.details.allocations[0] != &allocation;
    if ((allocation.flags & CL_MEM_READ_ONLY) != 0) return true;
    const Object& kernel = *command.details.kernel;
    const auto leads_there = [&](const void* pointer) {
      return model_.memory.allocation_at(pointer) == &allocation;
    };
    for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
      if (leads_there(kernel.arguments[i].svm) && !kernel.parameters[i].read_only) return false;
    }
    return std::none_of(kernel.svm_pointers.begin(), kernel.svm_pointers.end(), leads_there);
  }
};

}  // namespace

HostRule* new_svm_mapping_rule(const RuleContext& context) {
  return new SvmMapping(context);
}

}  // namespace workbook::trace
