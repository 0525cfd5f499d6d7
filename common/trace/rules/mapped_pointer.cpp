// The host uses a buffer's memory outside the time, the bytes or the rights that a map gives it.
#include <algorithm>
#include <map>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MappedPointer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& unmap) override {
    if (unmap.type != CL_COMMAND_UNMAP_MEM_OBJECT) return;
    const Mapping& mapping = *unmap.details.mapping;
    const CommandNode& map = model_.commands.at(mapping.command);
    if (!model_.commands.seen(map)) report_unfinished(map, "unmap-before-wait");
    if (const auto read = read_only_.extract(map.id); read && is_changed(mapping, read.mapped()))
      report_at(map.frames, "write-through-read-map");
    if (mapping.flags == CL_MAP_WRITE_INVALIDATE_REGION)
      suspect_at(map.frames, "read-of-invalidated-map");
    if (mapping.copy.empty()) return;
    const std::vector<char>& guard = mapping.guard;
    if (!std::equal(guard.begin(), guard.end(), mapping.copy.begin()) ||
        !std::equal(guard.rbegin(), guard.rend(), mapping.copy.rbegin()))
      report_at(map.frames, "write-outside-map", {{"bytes", mapping.size()}});
    suspect_at(unmap.frames, "read-after-unmap");
  }

  void on_seen(CommandNode& map) override {
    const Mapping* mapping = map.details.mapping.get();
    if (mapping != nullptr && !mapping->ended && !mapping->for_writing())
      read_only_[map.id] = HostRegion{mapping->pointer, mapping->on_host}.fingerprint();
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

 private:
  // Another map of a CL_MEM_USE_HOST_PTR buffer may be on its way to the same bytes.
  [[nodiscard]] bool is_changed(const Mapping& mapping, std::size_t earlier) const {
    const HostRegion host{mapping.pointer, mapping.on_host};
    const std::vector<std::size_t>& transfers = model_.memory.transfers;
    return host.fingerprint() != earlier &&
           std::none_of(transfers.begin(), transfers.end(), [&](std::size_t id) {
             const CommandDetails& other = model_.commands.at(id).details;
             return other.mapping && other.host.overlaps(host);
           });
  }

  std::map<std::size_t, std::size_t>
      read_only_;  // A hash of what each map for reading has brought.
};

}  // namespace

HostRule* new_mapped_pointer_rule(const RuleContext& context) {
  return new MappedPointer(context);
}

}  // namespace workbook::trace
