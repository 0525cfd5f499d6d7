// A call reaches beyond the end of a block on the host's heap.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class HostOverrun : public HostRule {
 public:
  using HostRule::HostRule;

  void on_host_access(const void* start, std::size_t bytes) override {
    require_room(start, bytes, "host-array-overrun");
  }

  void on_enqueue(CommandNode& command) override {
    const HostRegion& host = command.details.host;
    if (host.spans.empty()) return;
    require_room(host.start, host.reach(),
                 is_rectangular(command) ? "rect-beyond-host-array" : "host-array-overrun");
  }

 private:
  void require_room(const void* start, std::size_t bytes, std::string_view rule) const {
    const auto room = options_.heap_room_at ? options_.heap_room_at(start) : std::nullopt;
    if (room && bytes > *room)
      reject(CL_INVALID_VALUE, rule,
             {{"call", model_.call.name}, {"bytes", bytes}, {"room", *room}});
  }
};

}  // namespace

HostRule* new_host_overrun_rule(const RuleContext& context) {
  return new HostOverrun(context);
}

}  // namespace workbook::trace
