// The host changes, frees or reuses a transfer's memory before it has waited for the transfer.
#include <algorithm>
#include <map>
#include <utility>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class UnfinishedTransfer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_start(CommandNode& command) override {
    const HostRegion& host = command.details.host;
    const bool still_arriving = std::exchange(still_arriving_, false);
    if (host.spans.empty() || host.is_destination || command.blocking || still_arriving) return;
    std::vector<char>& source = sources_[command.id];
    source.resize(host.reach());
    host.copy(source.data(), host.start);
  }

  void on_transfer_end(const CommandNode& transfer, TransferEnd why) override {
    const auto source = sources_.extract(transfer.id);
    const HostRegion& host = transfer.details.host;
    if (why == TransferEnd::freed) return unfinished(transfer, "transfer-memory-freed");
    if (why == TransferEnd::out_of_scope)
      return unfinished(transfer, "return-before-transfer-ends");
    if (why == TransferEnd::shared) unfinished(transfer, "transfers-share-host-memory");
    if (host.is_destination && !transfer.done_in_driver) still_arriving_ = true;
    if (host.is_destination || source.empty()) return;
    const bool same = std::all_of(host.spans.begin(), host.spans.end(), [&](Span span) {
      return std::equal(host.start + span.begin, host.start + span.end,
                        &source.mapped()[span.begin]);
    });
    if (!same) unfinished(transfer, "write-source-changed");
  }

  // A command that the driver has refused leaves its id to the next.
  void on_enqueue(CommandNode& command) override { sources_.erase(command.id); }

 private:
  void unfinished(const CommandNode& transfer, std::string_view rule) const {
    report_at(transfer.frames, rule,
              {{"command", transfer.name},
               {"verb", transfer.details.host.is_destination ? "writing" : "reading"},
               {options_.may_advise_blocking ? "may_block" : "must_not_block", ""}});
  }

  std::map<std::size_t, std::vector<char>> sources_;  // As they were when each write started.
  // The driver is still filling the memory of the transfer that starts next, so it may change.
  bool still_arriving_ = false;
};

}  // namespace

HostRule* new_unfinished_transfer_rule(const RuleContext& context) {
  return new UnfinishedTransfer(context);
}

}  // namespace workbook::trace
