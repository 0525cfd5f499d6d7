// Tells the model when the program frees memory that a command uses, and guards the destination of a
// read until the host has waited for it.
#include <algorithm>
#include <array>
#include <map>

#include "layer/parts.hpp"
#include "os/linux/modules.hpp"
#include "os/linux/watched_memory.hpp"
#include "os/linux/watchpoint.hpp"

namespace workbook::layer {
namespace {

// docs/student/sanitize.md states this. Setting a watchpoint takes much longer than a small read.
constexpr std::size_t kMostWatchedReads = 1000;

// The functions for strings in these libraries read a little beyond the memory that they are given.
bool is_programs_access(std::uint64_t frame) {
  const os::ModuleAddress place = os::module_address_of(frame);
  const std::string name = to_text(to_path(place.path).filename());
  const auto is_named = [&](std::string_view start) { return name.starts_with(start); };
  return !place.is_own &&
         std::ranges::none_of(
             std::array{"libc.", "libc-", "ld-", "libstdc++.", "libasan.", "libtsan."}, is_named);
}

// One that fills no whole page. Some programs use only the first element, and some skip the borders.
struct SmallRead {
  explicit SmallRead(const trace::HostRegion& host)
      : first(host.start + host.spans.front().begin),
        middle(host.start + (host.spans.front().begin + host.reach()) / 2) {}

  os::Watchpoint first;
  os::Watchpoint middle;
};

class HostMemoryWatch : public Part {
 public:
  HostMemoryWatch(Api& next, trace::Model& model, Shared& shared) : Part(next, model, shared) {
    the_watch = this;
    os::listen_to_memory({[](const char* begin, const char* end) { the_watch->freed(begin, end); },
                          [](std::size_t read) { the_watch->touched(read); }});
  }

  void on_create(trace::Object& buffer) override {
    if (buffer.host_memory != nullptr && buffer.whole == buffer.handle)
      arrays_.try_emplace(&buffer, buffer.host_memory, buffer.host_memory + buffer.bytes);
  }

  void on_forget(const trace::Object& object) override { arrays_.erase(&object); }

  void on_ran(trace::CommandNode& command) override {
    if (command.details.host.is_destination && !command.details.mapping)
      arrived_.push_back(command.id);
  }

  // Until now, the rules may have looked at the memory.
  void on_answer_call_end(const trace::ApiCall& call, const trace::CallError* /*error*/) override {
    for (std::size_t id = call.commands.begin; id < call.commands.end; ++id) {
      const trace::CommandNode& command = model_.commands.at(id);
      const trace::HostRegion& host = command.details.host;
      if (!host.spans.empty() && (!command.ran || is_pending(id)))
        transfers_.try_emplace(id, host.start + host.spans.front().begin,
                               host.start + host.reach());
    }
    for (const std::size_t id : std::exchange(arrived_, {})) {
      const trace::CommandNode& read = model_.commands.at(id);
      if (!transfers_.contains(id) || !can_guard(read) || transfers_.at(id).guard(id)) continue;
      if (watched_reads_++ < kMostWatchedReads) small_reads_.try_emplace(id, read.details.host);
    }
  }

  void on_transfer_ending(const trace::CommandNode& transfer) override {
    transfers_.erase(transfer.id);
    end_watchpoints(transfer);
  }

  // A write that is still pending at the end does no harm.
  void on_check_end() override {
    transfers_.clear();
    for (const std::size_t id : model_.memory.transfers) {
      const trace::CommandNode& read = model_.commands.at(id);
      end_watchpoints(read);
      if (read.details.host.is_destination && !read.details.mapping && !read.blocking)
        report("exit-before-read-ends", read, {});
    }
  }

 private:
  [[nodiscard]] bool is_pending(std::size_t id) const {
    const std::vector<std::size_t>& all = model_.memory.transfers;
    return std::find(all.rbegin(), all.rend(), id) != all.rend();
  }

  // The driver must have no further use for the pages, and they must hold nothing else.
  [[nodiscard]] bool can_guard(const trace::CommandNode& read) const {
    const trace::HostRegion& host = read.details.host;
    std::size_t bytes = 0;
    for (const trace::Span span : host.spans) bytes += span.end - span.begin;
    const auto is_array = [&](const auto& entry) {
      return host.overlaps(entry.first->host_memory, entry.first->host_memory + entry.first->bytes);
    };
    const auto is_mapped = [&](const auto& mapping) {
      return !mapping->ended && host.overlaps({mapping->pointer, mapping->on_host});
    };
    const auto& mappings = model_.memory.mappings;
    return read.done_in_driver && bytes == host.reach() - host.spans.front().begin &&
           std::none_of(arrays_.begin(), arrays_.end(), is_array) &&
           std::none_of(mappings.begin(), mappings.end(), is_mapped) &&
           model_.memory.allocation_at(host.start) == nullptr;
  }

  void end_watchpoints(const trace::CommandNode& read) {
    const auto watched = small_reads_.extract(read.id);
    if (!watched) return;
    for (const os::Watchpoint* point : {&watched.mapped().first, &watched.mapped().middle}) {
      for (const std::uint64_t user : point->users()) {
        if (is_programs_access(user)) return report("read-used-before-wait", read, {user});
      }
    }
  }

  void freed(const char* begin, const char* end) {
    if (ServingScope::active() && !trace::CallbackScope::active()) return;  // It is the driver's.
    const ServingScope serving;
    const std::lock_guard lock(model_.mutex);
    model_.free_host(begin, end, trace::TransferEnd::freed);
    std::erase_if(arrays_, [](const auto& entry) { return entry.first->host_memory_freed; });
  }

  void touched(std::size_t read) {
    const os::Frames frames = os::call_stack();
    const ServingScope serving;
    const std::lock_guard lock(model_.mutex);
    report("read-used-before-wait", model_.commands.at(read), frames);
  }

  void report(std::string_view rule, const trace::CommandNode& read, const os::Frames& used_at) {
    Fields fields = {{"command", read.name}};
    if (!read.polled_at.empty()) fields.emplace_back("polled", "");
    shared_.log.add_finding(
        LogRecord::Type::host_finding,
        at_call(finding_for(rule, fields), read.polled_at.empty() ? read.frames : read.polled_at),
        used_at);
  }

  static inline HostMemoryWatch* the_watch = nullptr;
  std::map<std::size_t, os::WatchedRange> transfers_;
  std::map<const trace::Object*, os::WatchedRange> arrays_;  // Of CL_MEM_USE_HOST_PTR buffers.
  std::map<std::size_t, SmallRead> small_reads_;
  std::size_t watched_reads_ = 0;
  std::vector<std::size_t> arrived_;  // Reads that have yet to be guarded.
};

}  // namespace

void add_host_memory_watch(trace::LayerStack& stack, Shared& shared) {
  stack.push<HostMemoryWatch>(shared);
}

}  // namespace workbook::layer
