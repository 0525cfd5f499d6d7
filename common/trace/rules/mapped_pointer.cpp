// The host uses a buffer's memory outside the time, or the bytes, that a map gives it.
#include <algorithm>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MappedPointer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& unmap) override {
    if (unmap.type != CL_COMMAND_UNMAP_MEM_OBJECT) return;
    const Mapping& mapping = *unmap.details.mapping;
    const Command& map = model_.commands.at(mapping.command);
    if (!model_.commands.seen(map)) report_at(map.frames, "unmap-before-wait");
    if (mapping.copy.empty()) return;
    const std::vector<char>& guard = mapping.guard;
    if (!std::equal(guard.begin(), guard.end(), mapping.copy.begin()) ||
        !std::equal(guard.rbegin(), guard.rend(), mapping.copy.rbegin()))
      report_at(map.frames, "write-outside-map", {{"bytes", mapping.size()}});
    suspect_at(unmap.frames, "read-after-unmap");
  }

  void on_ran(CommandNode& command) override {
    if (command.kernel == nullptr && command.type != CL_COMMAND_NATIVE_KERNEL) return;
    for (cl_mem buffer : command.buffers) {
      if (buffer != nullptr && model_.objects.look_up(buffer)->host_memory != nullptr)
        suspect_at(command.frames, "host-pointer-without-map");
    }
  }

  void on_check_end() override {
    for (const auto& mapping : model_.memory.mappings) {
      if (mapping->ended && mapping->copy != mapping->after_unmap)
        report_at(model_.commands.at(mapping->command).frames, "write-after-unmap");
    }
  }
};

}  // namespace

HostRule* new_mapped_pointer_rule(const RuleContext& context) {
  return new MappedPointer(context);
}

}  // namespace workbook::trace
