#include "trace/model/command.hpp"

#include <algorithm>

namespace workbook::trace {

void Past::add(std::size_t id) {
  if (id >= all_below) also.insert(id);
  while (also.erase(all_below) != 0) ++all_below;
}

void Past::add(const Past& other) {
  all_below = std::max(all_below, other.all_below);
  also.insert(other.also.begin(), other.also.end());
  also.erase(also.begin(), also.lower_bound(all_below));
  while (also.erase(all_below) != 0) ++all_below;
}

bool overlap(const Touch& first, const Touch& second) {
  if (first.buffer != second.buffer) return false;
  const std::vector<Span>& a = first.spans;
  const std::vector<Span>& b = second.spans;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (std::max(a[i].begin, b[j].begin) < std::min(a[i].end, b[j].end)) return true;
    ++(a[i].end < b[j].end ? i : j);
  }
  return false;
}

int Recording::count(std::string_view function) const {
  return static_cast<int>(std::count_if(calls.begin(), calls.end(), [&](const ApiCall& call) {
    return call.name == function && call.code == CL_SUCCESS;
  }));
}

std::vector<Command> Recording::of_type(cl_command_type type) const {
  std::vector<Command> found = commands;
  std::erase_if(found, [&](const Command& command) { return command.type != type; });
  return found;
}

std::vector<Command> Recording::launches(std::string_view kernel_name) const {
  std::vector<Command> found = of_type(CL_COMMAND_NDRANGE_KERNEL);
  std::erase_if(found, [&](const Command& command) {
    return !kernel_name.empty() && command.kernel_name != kernel_name;
  });
  return found;
}

}  // namespace workbook::trace
