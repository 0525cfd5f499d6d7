// The array behind a CL_MEM_USE_HOST_PTR buffer is freed, changed or given to a second buffer too early.
#include <algorithm>
#include <map>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class HostPointer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_create(Object& buffer) override {
    if (buffer.host_memory == nullptr || buffer.whole != buffer.handle) return;
    for (auto& [handle, older] : owners_)
      older.is_replaced |= older.is_read_last && overlap(*older.buffer, buffer);
    owners_[buffer.handle] = {&buffer};
  }

  void on_forget(const Object& object) override {
    if (object.host_memory == nullptr) return;
    std::erase_if(owners_, [&](const auto& entry) { return entry.second.buffer == &object; });
    in_use_.erase(&object);
  }

  void on_use(const Object& object) override {
    if (object.host_memory_freed) reject(CL_INVALID_MEM_OBJECT, "host-pointer-freed");
  }

  void on_host_free(const char* begin, const char* end) override {
    std::erase_if(in_use_, [&](const auto& entry) {
      if (!array_of(*entry.first).overlaps(begin, end)) return false;
      report_unfinished(model_.commands.at(entry.second.command), "host-pointer-freed");
      return true;
    });
  }

  void on_start(CommandNode& command) override {
    look_for_changes();
    for (std::size_t i = 0; i < command.buffers.size(); ++i) {
      const Object* buffer = model_.objects.look_up(command.buffers[i]);
      if (buffer == nullptr || !owners_.contains(buffer->whole)) continue;
      Owner& owner = owners_.at(buffer->whole);
      const bool writes = may_write(command, i, *buffer);
      if (owner.is_stale || (writes && shares_its_array(*buffer)))
        report_at(command.frames, "host-pointer-in-two-buffers", {{"command", command.name}});
      owner.is_read_last = !writes;
      owner.is_replaced = false;
      for (auto& [handle, other] : owners_)
        other.is_stale |= writes && other.is_replaced && overlap(*other.buffer, *buffer);
    }
  }

  void on_ran(CommandNode& command) override {
    for (cl_mem handle : command.buffers) {
      const Object* buffer = model_.objects.look_up(handle);
      if (!model_.in_answer || command.details.mapping || buffer == nullptr) continue;
      if (buffer->host_memory != nullptr) in_use_[buffer].command = command.id;
    }
    note_contents();
  }

  void on_delivery(const CommandNode& /*transfer*/) override { look_for_changes(); }
  void on_transfer_end(const CommandNode& /*transfer*/, TransferEnd /*why*/) override {
    note_contents();
  }

  void on_seen(CommandNode& command) override {
    look_for_changes();
    std::erase_if(in_use_, [&](const auto& entry) { return entry.second.command == command.id; });
  }

  void on_answer_begin() override { in_use_.clear(); }

 private:
  struct Use {
    std::size_t command = 0;                // The latest that uses the buffer.
    std::optional<std::size_t> contents{};  // A hash, unless the driver may still be changing them.
  };

  // A program that leaks its buffers gives an array to a new one, and never uses the old one again.
  struct Owner {
    const Object* buffer = nullptr;
    bool is_read_last = false;  // Its latest command has not written to it.
    bool is_replaced = false;   // After that command, a newer buffer has got its array.
    bool is_stale = false;      // And that buffer has been written.
  };

  static HostRegion array_of(const Object& buffer) {
    return {buffer.host_memory, {{0, buffer.bytes}}};
  }

  static bool overlap(const Object& a, const Object& b) {
    return array_of(a).overlaps(array_of(b));
  }

  [[nodiscard]] bool shares_its_array(const Object& buffer) const {
    return std::any_of(owners_.begin(), owners_.end(), [&](const auto& entry) {
      const Object& other = *entry.second.buffer;
      return other.handle != buffer.whole && other.references > 0 && !other.host_memory_freed &&
             !entry.second.is_replaced && overlap(other, buffer);
    });
  }

  // Once the answer has returned, the arrays may be gone.
  void note_contents() {
    if (!model_.in_answer) return;
    for (auto& [buffer, use] : in_use_) {
      const bool is_settled = model_.commands.at(use.command).done_in_driver;
      use.contents = is_settled ? std::optional(array_of(*buffer).fingerprint()) : std::nullopt;
    }
  }

  void look_for_changes() {
    if (!model_.in_answer) return;
    for (auto& [buffer, use] : in_use_) {
      if (!use.contents || array_of(*buffer).fingerprint() == use.contents) continue;
      use.contents.reset();
      const CommandNode& command = model_.commands.at(use.command);
      report_unfinished(command, "host-pointer-changed", {{"command", command.name}});
    }
  }

  std::map<const void*, Owner> owners_;  // By handle.
  std::map<const Object*, Use> in_use_;
};

}  // namespace

HostRule* new_host_pointer_rule(const RuleContext& context) {
  return new HostPointer(context);
}

}  // namespace workbook::trace
