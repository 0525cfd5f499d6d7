// A kernel uses a buffer that is mapped, or a buffer is never unmapped.
#include <algorithm>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MappedBuffer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_enqueue(CommandNode& command) override {
    if (command.kernel == nullptr && command.type != CL_COMMAND_NATIVE_KERNEL) return;
    for (std::size_t i = 0; i < command.buffers.size(); ++i) {
      const Object* buffer = model_.objects.look_up(command.buffers[i]);
      if (buffer == nullptr) continue;
      const bool writes = command.kernel != nullptr &&
                          !command.details.kernel->parameters[i].read_only &&
                          (buffer->flags & CL_MEM_READ_ONLY) == 0;
      if (clashes_with_a_map(*buffer, writes))
        report("buffer-still-mapped", {{"command", command.name}});
    }
  }

  void on_check_end() override {
    for (const auto& mapping : model_.memory.mappings) {
      if (mapping->ended) continue;
      report_at(model_.commands.at(mapping->command).frames, "map-leak",
                {{"unmap", "clEnqueueUnmapMemObject"}});
    }
  }

 private:
  [[nodiscard]] bool clashes_with_a_map(const Object& used, bool writes) const {
    return std::any_of(
        model_.memory.mappings.begin(), model_.memory.mappings.end(), [&](const auto& mapping) {
          const Object& mapped = *model_.objects.look_up(mapping->buffer);
          const bool overlaps = mapped.whole == used.whole &&
                                mapped.origin + mapping->range.begin < used.origin + used.bytes &&
                                used.origin < mapped.origin + mapping->range.end;
          return !mapping->ended && overlaps && (writes || mapping->for_writing());
        });
  }
};

}  // namespace

HostRule* new_mapped_buffer_rule(const RuleContext& context) {
  return new MappedBuffer(context);
}

}  // namespace workbook::trace
