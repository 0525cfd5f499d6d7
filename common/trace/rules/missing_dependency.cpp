// Two commands use the same memory, one of them writes, and nothing puts them in order.
#include <algorithm>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MissingDependency : public HostRule {
 public:
  using HostRule::HostRule;

  void on_ran(CommandNode& command) override {
    for (const std::size_t id : command.past.missing_below(model_.commands.size())) {
      const Command& other = model_.commands.at(id);
      if (id == command.id || !other.ran) continue;
      const bool of_devices = devices_clash(other, command);
      const std::optional<Clash> clash = clash_between(other, command);
      if (!of_devices && !clash) continue;
      command.unordered.push_back(id);
      if (command.unordered.size() > 1) continue;
      if (of_devices) {
        report_at(command.frames, "buffer-shared-by-devices",
                  {{"first", other.name}, {"second", command.name}});
      } else {
        report_clash(other, command, *clash);
      }
    }
  }

 private:
  struct Clash {
    bool first_writes;
    bool second_writes;
  };

  static std::optional<Clash> clash_between(const Command& first, const Command& second) {
    // Two kernels often share an input that neither has declared const.
    const bool of_kernels = first.kernel != nullptr && second.kernel != nullptr;
    const auto writes = [&](const Touch& touch) {
      return touch.writes && !(touch.is_guess && of_kernels);
    };
    std::optional<Clash> found;
    for (const Touch& a : first.touches) {
      for (const Touch& b : second.touches) {
        if (!(writes(a) || writes(b)) || !overlap(a, b)) continue;
        found = {a.writes, b.writes};
        if (!b.writes) return found;  // A missed input is the easiest to recognise.
      }
    }
    return found;
  }

  [[nodiscard]] bool writes_to(const Command& command, cl_mem buffer) const {
    return std::any_of(command.touches.begin(), command.touches.end(), [&](const Touch& touch) {
      return touch.writes && !touch.is_guess &&
             touch.buffer == model_.objects.look_up(buffer)->whole;
    });
  }

  // A driver may move a buffer from device to device as a whole, so even different bytes clash.
  [[nodiscard]] bool devices_clash(const Command& first, const Command& second) const {
    return first.device != second.device &&
           std::any_of(first.buffers.begin(), first.buffers.end(), [&](cl_mem buffer) {
             return buffer != nullptr &&
                    std::count(second.buffers.begin(), second.buffers.end(), buffer) > 0 &&
                    (writes_to(first, buffer) || writes_to(second, buffer));
           });
  }

  void report_clash(const Command& first, const Command& second, Clash clash) const {
    const bool polled = second.behind.contains(first.id);
    report_at(second.frames,
              first.queue == second.queue ? "missing-dependency-in-queue"
                                          : "missing-dependency-across-queues",
              {{"first", first.name},
               {"second", second.name},
               {"first_verb", clash.first_writes ? "writes" : "still needs"},
               {"second_verb", clash.second_writes ? "overwrites" : "uses"},
               {polled ? "polled" : "not_polled", ""}});
  }
};

}  // namespace

HostRule* new_missing_dependency_rule(const RuleContext& context) {
  return new MissingDependency(context);
}

}  // namespace workbook::trace
