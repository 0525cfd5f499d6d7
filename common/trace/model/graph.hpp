/// \file
/// The order of commands: what is certain to come before what, and what the host knows of it.
#pragma once

#include <unordered_map>

#include "trace/model/memory.hpp"
#include "trace/model/objects.hpp"

namespace workbook::trace {

/// A loop that polls this often without a flush might never end on another driver.
inline constexpr int kMostIdlePolls = 100;

/// What a native function was seen to do.
struct NativeRun {
  std::string opencl_call{};  ///< The first, if it made any.
  bool threw = false;
  std::size_t overrun_bytes = 0;  ///< The size of a buffer outside which it wrote.
};

/// What only some types of command have. It is dropped when the check ends.
struct CommandDetails {
  HostRegion host{};
  std::shared_ptr<Mapping> mapping{};      ///< Of a map or an unmap.
  std::vector<Allocation*> allocations{};  ///< The shared memory that it uses.
  std::optional<SvmMap> svm_map{};         ///< The one that it makes.
  std::shared_ptr<const Object> kernel{};  ///< A copy from when the launch was enqueued.
  std::string native_arguments{};
  NativeRun native_run{};
  bool replaces_awaited_event = false;  ///< Its event is to be stored in its own wait list.
};

/// A command in the graph. It is enqueued, starts, has run, and is seen by the host, in that order.
/// That it has run means only that no user event holds it back: the driver may still be at work.
struct CommandNode : Command {
  CommandNode() = default;
  CommandNode(cl_command_type command_type, std::string command_name);

  CommandDetails details{};
  std::vector<std::size_t> after{};  ///< The commands that it waits for directly.
  bool blocking = false;
  bool started = false;
  bool done_in_driver = false;  ///< Nobody has to wait for the driver's event any more.
  cl_int error = CL_SUCCESS;    ///< Negative if it depends on a failed user event.
  int polls = 0;
  os::Frames polled_at{};  ///< Where the answer's question about a status first showed its end.
  /// The data of its callbacks, or of its native function.
  std::vector<std::shared_ptr<void>> kept_for_driver{};
  int callbacks_due = 0;
};

/// Whether it comes from one of the …Rect functions.
bool is_rectangular(const Command& command);
/// Whether the command may write to `buffer`, which is number `index` of its buffers.
bool may_write(const CommandNode& command, std::size_t index, const Object& buffer);
/// The work-items in a range.
std::size_t items_in(const Ids& range);

class CommandGraph {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  /// For a command that has been forgotten, it is one that has ended and has no details.
  CommandNode& at(std::size_t id);
  /// The host must have seen the command.
  void forget(std::size_t id) { nodes_.erase(id); }
  /// The command that is being handed to the driver, before add() takes it into the graph.
  CommandNode& issuing() { return issuing_; }
  CommandNode& add();

  /// Links the command to its wait list, and to what its queue makes it wait for.
  void link(CommandNode& node, const Object& queue);
  /// Adds the past and the errors of all that the command waits for to its own.
  void inherit(CommandNode& node);
  /// Whether `flag` is set in all that the command waits for.
  bool all_before(const CommandNode& node, bool CommandNode::*flag);

  /// What the host has waited for.
  Past& host() { return host_; }
  /// That, and what the host has only polled. A poll does not make a command's results visible.
  Past& finished() { return finished_; }
  [[nodiscard]] bool seen(const Command& command) const { return host_.contains(command.id); }
  /// The other commands, oldest first.
  std::vector<CommandNode*> unseen();
  /// The queues of those that have not been flushed, and that the driver may not have ended.
  std::set<cl_command_queue> unflushed_queues();
  /// The oldest command that has not been flushed, among `last` and its past; or null.
  const Command* first_unflushed(const Command& last);

  /// Puts every command into the past, so that the next check starts afresh.
  void abandon();

 private:
  std::unordered_map<std::size_t, CommandNode> nodes_;
  std::size_t size_ = 0;
  CommandNode issuing_;
  CommandNode forgotten_;
  Past host_;
  Past finished_;
  std::size_t abandoned_ = 0;
};

}  // namespace workbook::trace
