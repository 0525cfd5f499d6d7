#include "trace/recorder/host_memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/mappings.hpp"
#include "trace/recorder/state.hpp"

namespace workbook::trace {
namespace {

constexpr unsigned kUndelivered = 31;  // The poison of a read that has not arrived.

struct Transfer {
  HostRegion host;
  bool to_host = false;
  std::vector<char> copy{};  // The driver's side, laid out like the host's.
  std::size_t command = 0;

  [[nodiscard]] bool overlaps(const char* begin, const char* end) const {
    return std::any_of(host.spans.begin(), host.spans.end(), [&](Span span) {
      return std::less<>{}(host.start + span.begin, end) &&
             std::less<>{}(begin, host.start + span.end);
    });
  }
  [[nodiscard]] bool overlaps(const Transfer& other) const {
    return std::any_of(other.host.spans.begin(), other.host.spans.end(), [&](Span span) {
      return overlaps(other.host.start + span.begin, other.host.start + span.end);
    });
  }
};

using TransferPointer = std::shared_ptr<Transfer>;

// Transfers that have run, but of whose end the host does not know.
std::vector<TransferPointer>& in_flight() {
  static std::vector<TransferPointer> transfers;
  return transfers;
}

void copy_spans(char* to, const char* from, const std::vector<Span>& spans) {
  for (const Span span : spans) std::copy(from + span.begin, from + span.end, to + span.begin);
}

void report_unfinished(const Transfer& transfer, const char* what_happened) {
  const Command& command = command_at(transfer.command);
  find(Kind::missing_wait,
       fmt::format(
           "{} does not block, and {} before it is known to have finished\n"
           "Until you have waited for a transfer, the device may be {} that memory at any "
           "moment. {}",
           command.name, what_happened, transfer.to_host ? "writing" : "reading",
           may_advise_blocking()
               ? "Wait for its event first, or make it block."
               : "Keep the memory alive, and leave it alone, until you have waited for its event."),
       command.frames);
}

// The transfer is over as far as the host's memory goes.
void retire(const TransferPointer& transfer) {
  if (std::erase(in_flight(), transfer) == 0) return;
  const HostRegion& host = transfer->host;
  if (transfer->to_host) return copy_spans(host.start, transfer->copy.data(), host.spans);
  for (const Span span : host.spans) {
    if (!std::equal(host.start + span.begin, host.start + span.end, &transfer->copy[span.begin])) {
      return report_unfinished(*transfer, "its source is changed");
    }
  }
}

// Two transfers may use the same host memory if one is certain to come first.
void retire_earlier_users(const Transfer& transfer, const Command& command) {
  for (const TransferPointer& other : std::vector(in_flight())) {
    if (!(other->to_host || transfer.to_host) || !other->overlaps(transfer)) continue;
    if (!command.past.contains(other->command)) {
      report_unfinished(*other, "another transfer uses the same host memory");
    }
    retire(other);
  }
}

Command& submit_transfer(const Enqueue& enqueue, Command command, const TransferPointer& transfer,
                         const IssueTransfer& issue) {
  if (transfer->host.start == nullptr) {
    refuse(CL_INVALID_VALUE,
           "The host pointer is null. An empty vector has no memory to point to.");
  }
  command.host_memory = transfer->host.start;
  if (plain()) {
    return submit(enqueue, std::move(command),
                  [&](auto... events) { return issue(transfer->host.start, events...); });
  }
  require_host_memory(transfer->host.start, transfer->host.spans.back().end);
  transfer->copy.resize(transfer->host.spans.back().end);
  const bool blocking = enqueue.blocking;
  Hooks hooks;
  hooks.before_run = [transfer](Command& self) {
    transfer->command = self.id;
    retire_earlier_users(*transfer, self);
    const HostRegion& host = transfer->host;
    if (!transfer->to_host) copy_spans(transfer->copy.data(), host.start, host.spans);
  };
  hooks.after_run = [transfer, blocking](Command& self) {
    in_flight().push_back(transfer);
    if (!transfer->to_host || blocking) return;
    if (forgiven(Kind::missing_wait)) return retire(transfer);
    for (const Span span : transfer->host.spans) {
      poison(transfer->host.start + span.begin, span.end - span.begin, kUndelivered);
    }
    report(ReportEntry::Type::suspected_cause,
           {.kind = Kind::missing_wait,
            .message = self.name + " does not block, and its data is used before it has arrived\n"
                                   "The call only places an order. Wait for its event before you "
                                   "look at the data.",
            .frames = self.frames});
  };
  hooks.when_seen = [transfer](Command& /*self*/) { retire(transfer); };
  return submit(
      enqueue, std::move(command),
      [&](cl_uint count, const cl_event* list, cl_event* event) {
        return issue(transfer->copy.data(), count, list, event);
      },
      std::move(hooks));
}

}  // namespace

Command& submit_write(const Enqueue& enqueue, Command command, const HostRegion& source,
                      const IssueTransfer& issue) {
  Command& done = submit_transfer(enqueue, std::move(command),
                                  std::make_shared<Transfer>(Transfer{source}), issue);
  recording().bytes_to_device += done.bytes;
  return done;
}

Command& submit_read(const Enqueue& enqueue, Command command, const HostRegion& destination,
                     const IssueTransfer& issue) {
  Command& done = submit_transfer(enqueue, std::move(command),
                                  std::make_shared<Transfer>(Transfer{destination, true}), issue);
  recording().bytes_to_host += done.bytes;
  return done;
}

void report_transfers_in_flight() {
  // Their memory may be gone, so they must never be retired.
  for (const TransferPointer& transfer : std::exchange(in_flight(), {})) {
    report_unfinished(*transfer, "the function returns");
  }
}

void forget_host_memory() {
  in_flight().clear();
  report_mappings_left();
}

void report_transfers_from(const char* begin, const char* end) {
  std::erase_if(in_flight(), [&](const TransferPointer& transfer) {
    const bool doomed = transfer->overlaps(begin, end);
    if (doomed) report_unfinished(*transfer, "its host memory is freed");
    return doomed;
  });
}

}  // namespace workbook::trace
