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
    if (!map->open) report_at(model_.commands.at(map->command).frames, "svm-unmap-before-wait");
  }
#endif

 private:
  static bool uses_mapped_memory(const CommandNode& command) {
    const std::vector<Allocation*>& all = command.details.allocations;
    return std::any_of(all.begin(), all.end(),
                       [](const Allocation* allocation) { return !allocation->maps.empty(); });
  }
};

}  // namespace

HostRule* new_svm_mapping_rule(const RuleContext& context) {
  return new SvmMapping(context);
}

}  // namespace workbook::trace
