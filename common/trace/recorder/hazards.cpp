#include <fmt/format.h>

#include <algorithm>

#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/timeline.hpp"

namespace workbook::trace {
namespace {

bool overlap(const std::vector<Span>& a, const std::vector<Span>& b) {
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (std::max(a[i].begin, b[j].begin) < std::min(a[i].end, b[j].end)) return true;
    ++(a[i].end < b[j].end ? i : j);
  }
  return false;
}

bool writes_to(const Command& command, cl_mem buffer) {
  return std::any_of(command.touches.begin(), command.touches.end(), [&](const Touch& touch) {
    return touch.writes && touch.buffer == look_up(buffer)->whole;
  });
}

// A driver may move a buffer from device to device as a whole, so even different bytes clash.
std::optional<Finding> clash_of_devices(const Command& first, const Command& second) {
  if (first.device == second.device) return std::nullopt;
  for (cl_mem buffer : first.buffers) {
    if (buffer == nullptr ||
        std::count(second.buffers.begin(), second.buffers.end(), buffer) == 0 ||
        !(writes_to(first, buffer) || writes_to(second, buffer)))
      continue;
    return Finding{
        .kind = Kind::missing_dependency,
        .message = fmt::format(
            "{} and {} may use one buffer at the same time, and it is written to\n"
            "Each device may work on a copy of the whole buffer, so what one writes can be lost, "
            "even in another part of it. Give each device buffers of its own.",
            first.name, second.name),
        .frames = second.frames};
  }
  return std::nullopt;
}

std::optional<Finding> hazard_between(const Command& first, const Command& second) {
  std::optional<Finding> found = clash_of_devices(first, second);
  if (found) return found;
  for (const Touch& a : first.touches) {
    for (const Touch& b : second.touches) {
      if (a.buffer != b.buffer || !(a.writes || b.writes) || !overlap(a.spans, b.spans)) continue;
      found = Finding{
          .kind = Kind::missing_dependency,
          .message = fmt::format(
              "{} {} memory that {} {}, but nothing makes it wait\n{}", second.name,
              b.writes ? "overwrites" : "uses", first.name, a.writes ? "writes" : "still needs",
              first.queue == second.queue
                  ? "An out-of-order queue keeps no order of its own. Put the earlier command's "
                    "event in this one's wait list."
                  : "Two queues know nothing of each other. Put the earlier command's event in "
                    "this one's wait list."),
          .frames = second.frames};
      if (!b.writes) return found;  // A missed input is the easiest to recognise.
    }
  }
  return found;
}

}  // namespace

void find_hazards(Command& command) {
  for (std::size_t id = command.past.all_below; id < command_count(); ++id) {
    const Command& other = command_at(id);
    if (id == command.id || !other.ran || command.past.contains(id)) continue;
    if (auto hazard = hazard_between(other, command)) {
      if (command.unordered.empty()) report(ReportEntry::Type::finding, *hazard);
      command.unordered.push_back(id);
    }
  }
}

}  // namespace workbook::trace
