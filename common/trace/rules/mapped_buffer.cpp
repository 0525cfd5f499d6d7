// A command uses a buffer that is mapped, two maps overlap, or a buffer is never unmapped.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MappedBuffer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_start(CommandNode& command) override {
    if (command.type == CL_COMMAND_UNMAP_MEM_OBJECT) return;
    for (const auto& mapping : model_.memory.mappings) {
      if (mapping->ended || mapping == command.details.mapping ||
          model_.commands.at(mapping->command).past.contains(command.id))
        continue;
      if (command.details.mapping) {
        if (maps_clash(*mapping, *command.details.mapping))
          return report_at(command.frames, "overlapping-maps");
      } else if (clashes(command, *mapping)) {
        return report_at(command.frames, "buffer-still-mapped",
                         {{"command", command.name},
                          {mapping->for_writing() ? "for_writing" : "for_reading", ""}});
      }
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
  // `range` counts from the start of `buffer`, which may be a sub-buffer.
  [[nodiscard]] bool overlaps(const Mapping& mapping, const Object& buffer, Span range) const {
    const Object& mapped = *model_.objects.look_up(mapping.buffer);
    return mapped.whole == buffer.whole &&
           mapped.origin + mapping.range.begin < buffer.origin + range.end &&
           buffer.origin + range.begin < mapped.origin + mapping.range.end;
  }

  [[nodiscard]] bool maps_clash(const Mapping& a, const Mapping& b) const {
    const Object& buffer = *model_.objects.look_up(b.buffer);
    for (std::size_t d = 0; buffer.image_type != 0 && d < a.origin.size(); ++d) {
      if (a.origin[d] + a.region[d] <= b.origin[d] || b.origin[d] + b.region[d] <= a.origin[d])
        return false;
    }
    return (a.for_writing() || b.for_writing()) && overlaps(a, buffer, b.range);
  }

  // A buffer counts as mapped as a whole, whichever of its bytes the command uses.
  [[nodiscard]] bool clashes(const CommandNode& command, const Mapping& mapping) const {
    for (std::size_t i = 0; i < command.buffers.size(); ++i) {
      const Object* buffer = model_.objects.look_up(command.buffers[i]);
      if (buffer != nullptr && overlaps(mapping, *buffer, {0, buffer->bytes}) &&
          (mapping.for_writing() || may_write(command, i, *buffer)))
        return true;
    }
    return false;
  }
};

}  // namespace

HostRule* new_mapped_buffer_rule(const RuleContext& context) {
  return new MappedBuffer(context);
}

}  // namespace workbook::trace
