#include "trace/model/graph.hpp"

#include <algorithm>
#include <utility>

namespace workbook::trace {

CommandNode::CommandNode(cl_command_type command_type, std::string command_name)
    : Command{.type = command_type, .name = std::move(command_name)} {}

bool is_rectangular(const Command& command) {
  return command.type == CL_COMMAND_READ_BUFFER_RECT ||
         command.type == CL_COMMAND_WRITE_BUFFER_RECT ||
         command.type == CL_COMMAND_COPY_BUFFER_RECT;
}

bool may_write(const CommandNode& command, std::size_t index, const Object& buffer) {
  if (command.kernel == nullptr)
    return index < command.touches.size() && command.touches[index].writes;
  return !command.details.kernel->parameters[index].read_only &&
         (buffer.flags & CL_MEM_READ_ONLY) == 0;
}

std::size_t items_in(const Ids& range) {
  return range[0] * range[1] * range[2];
}

CommandNode& CommandGraph::at(std::size_t id) {
  if (const auto found = nodes_.find(id); found != nodes_.end()) return found->second;
  forgotten_ = {CL_COMMAND_MARKER, "an earlier command"};
  forgotten_.id = id;
  forgotten_.flushed = forgotten_.started = forgotten_.ran = forgotten_.done_in_driver = true;
  return forgotten_;
}

CommandNode& CommandGraph::add() {
  return nodes_.emplace(size_++, std::exchange(issuing_, {})).first->second;
}

void CommandGraph::link(CommandNode& node, const Object& queue) {
  node.past = host_;
  node.after = node.wait_list;
  if (node.after.empty() && (node.type == CL_COMMAND_MARKER || node.type == CL_COMMAND_BARRIER)) {
    for (const CommandNode* earlier : unseen()) {
      if (earlier->queue == node.queue) node.after.push_back(earlier->id);
    }
  }
  if (queue.fence && *queue.fence >= abandoned_) node.after.push_back(*queue.fence);
  inherit(node);
}

void CommandGraph::inherit(CommandNode& node) {
  for (const std::size_t id : node.after) {
    node.past.add(at(id).past);
    node.past.add(id);
    node.behind.add(at(id).behind);
    node.behind.add(id);
    node.error = std::min(node.error, at(id).error);
  }
}

bool CommandGraph::all_before(const CommandNode& node, bool CommandNode::*flag) {
  return std::all_of(node.after.begin(), node.after.end(),
                     [&](std::size_t id) { return at(id).*flag; });
}

std::vector<CommandNode*> CommandGraph::unseen() {
  std::vector<CommandNode*> found;
  for (const std::size_t id : host_.missing_below(size())) found.push_back(&at(id));
  return found;
}

std::set<cl_command_queue> CommandGraph::unflushed_queues() {
  std::set<cl_command_queue> queues;
  for (const CommandNode* node : unseen()) {
    if (!node->flushed && !node->done_in_driver) queues.insert(node->queue);
  }
  return queues;
}

const Command* CommandGraph::first_unflushed(const Command& last) {
  for (const CommandNode* node : unseen()) {
    if ((node->id == last.id || last.past.contains(node->id)) && !node->flushed) return node;
  }
  return nullptr;
}

void CommandGraph::abandon() {
  for (; abandoned_ < size(); ++abandoned_) {
    at(abandoned_).trace = nullptr;
    at(abandoned_).details = {};
  }
  finished_ = host_ = {.all_below = size()};
}

}  // namespace workbook::trace
