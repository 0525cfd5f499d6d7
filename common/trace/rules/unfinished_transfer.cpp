// The host changes, frees or reuses a transfer's memory before it has waited for the transfer.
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
    contents_[command.id] = host.fingerprint();
  }

  void on_ran(CommandNode& read) override {
    const HostRegion& host = read.details.host;
    if (host.is_destination && read.done_in_driver && !read.blocking && !read.details.mapping)
      contents_[read.id] = host.fingerprint();
  }

  void on_delivery(const CommandNode& transfer) override {
    const HostRegion& host = transfer.details.host;
    const auto earlier = contents_.find(transfer.id);
    if (earlier == contents_.end() || host.fingerprint() == earlier->second) return;
    unfinished(transfer, host.is_destination ? "read-destination-changed" : "write-source-changed");
  }

  void on_answer_call_end(const ApiCall& call, const CallError* /*error*/) override {
    for (std::size_t id = call.commands.begin; id < call.commands.end; ++id) {
      const CommandNode& command = model_.commands.at(id);
      if (!command.ran && !command.blocking) held_back_.push_back(id);
    }
  }

  void on_host_free(const char* begin, const char* end) override {
    std::erase_if(held_back_, [&](std::size_t id) {
      const CommandNode& command = model_.commands.at(id);
      if (command.ran || !command.details.host.overlaps(begin, end)) return command.ran;
      unfinished(command, "held-transfer-memory-freed");
      return true;
    });
  }

  void on_transfer_end(const CommandNode& transfer, TransferEnd why) override {
    contents_.erase(transfer.id);
    const HostRegion& host = transfer.details.host;
    if (why == TransferEnd::freed) return unfinished(transfer, "transfer-memory-freed");
    if (why == TransferEnd::block_ended) return unfinished(transfer, "transfer-variable-ended");
    if (why == TransferEnd::out_of_scope)
      return unfinished(transfer, "return-before-transfer-ends");
    if (why == TransferEnd::shared) unfinished(transfer, "transfers-share-host-memory");
    if (host.is_destination && !transfer.done_in_driver) still_arriving_ = true;
  }

  // A command that the driver has refused leaves its id to the next.
  void on_enqueue(CommandNode& command) override { contents_.erase(command.id); }

 private:
  void unfinished(const CommandNode& transfer, std::string_view rule) const {
    report_unfinished(transfer, rule,
                      {{"command", transfer.name},
                       {"verb", transfer.details.host.is_destination ? "writing" : "reading"},
                       {options_.may_advise_blocking ? "may_block" : "must_not_block", ""}});
  }

  std::map<std::size_t, std::size_t> contents_;  // A hash of what the host has to leave as it is.
  std::vector<std::size_t> held_back_;
  // The driver is still filling the memory of the transfer that starts next, so it may change.
  bool still_arriving_ = false;
};

}  // namespace

HostRule* new_unfinished_transfer_rule(const RuleContext& context) {
  return new UnfinishedTransfer(context);
}

}  // namespace workbook::trace
