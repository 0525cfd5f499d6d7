#include "check/read_only.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "check/host.hpp"
#include "check/session.hpp"

namespace workbook::check {
namespace {

struct Watched {
  std::string name{};
  cl_mem buffer = nullptr;  // Or else the rest.
  const char* start = nullptr;
  std::size_t element = 0;
  std::vector<char> before{};

  [[nodiscard]] bool overlaps(const void* memory, trace::Span span) const {
    const auto own = reinterpret_cast<std::uintptr_t>(start);
    const auto other = reinterpret_cast<std::uintptr_t>(memory);
    return memory != nullptr && other + span.begin < own + before.size() && own < other + span.end;
  }
};

std::vector<Watched>& watched() {
  static std::vector<Watched> all;
  return all;
}

std::optional<Finding> write_by(const Command& command, const Watched& data) {
  // A map for writing need not change anything.
  if (command.type == CL_COMMAND_UNMAP_MEM_OBJECT) return std::nullopt;
  const Fields fields = {{"name", data.name}, {"command", command.name}};
  for (const trace::Touch& touch : command.touches) {
    if (!touch.writes) continue;
    if (touch.buffer == data.buffer) return finding_for("writes-callers-buffer", fields);
    const char* memory = trace::host_memory_of(touch.buffer);
    // A write from the very memory that the buffer uses only brings the device up to date.
    if (memory == nullptr || command.host_memory == memory + touch.spans.front().begin) continue;
    if (std::any_of(touch.spans.begin(), touch.spans.end(),
                    [&](trace::Span span) { return data.overlaps(memory, span); }))
      return finding_for("writes-callers-data-through-buffer", fields);
  }
  return std::nullopt;
}

std::optional<Finding> change_of(const Watched& data) {
  const std::vector<Command>& commands = last_call().commands;
  for (const Command& command : commands) {
    if (auto found = write_by(command, data)) return at_call(*std::move(found), command.frames);
  }
  if (std::equal(data.before.begin(), data.before.end(), data.start)) return std::nullopt;
  const auto byte = static_cast<std::size_t>(
      std::mismatch(data.before.begin(), data.before.end(), data.start).second - data.start);
  const auto read = std::find_if(commands.begin(), commands.end(), [&](const Command& command) {
    return !command.touches.empty() && !command.touches.front().writes &&
           data.overlaps(command.host_memory, {0, command.bytes});
  });
  const Finding found =
      finding_for("changes-callers-data", {{"name", data.name}, {"index", byte / data.element}});
  return read != commands.end() ? at_call(found, read->frames) : found;
}

}  // namespace

void detail::watch_array(std::string name, const void* start, std::size_t count,
                         std::size_t element) {
  const auto* bytes = static_cast<const char*>(start);
  watched().push_back({std::move(name), nullptr, bytes, element, {bytes, bytes + count * element}});
}

void read_only(std::string name, const cl::Buffer& buffer) {
  watched().push_back({std::move(name), buffer()});
}

void detail::judge_read_only_data() {
  for (const Watched& data : std::exchange(watched(), {})) {
    if (auto found = change_of(data)) return report_finding(*std::move(found));
  }
}

void detail::forget_read_only_data() {
  watched().clear();
}

}  // namespace workbook::check
