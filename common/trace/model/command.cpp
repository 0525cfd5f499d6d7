#include "trace/model/command.hpp"

#include <algorithm>

namespace workbook::trace {

bool Past::contains(std::size_t id) const {
  if (id < all_below) return true;
  const Span* first = also.data();
  const Span* last = first + also.size();
  const Span* span = std::partition_point(first, last, [id](Span one) { return one.end <= id; });
  return span != last && span->begin <= id;
}

std::vector<std::size_t> Past::missing_below(std::size_t end) const {
  std::vector<std::size_t> ids;
  std::size_t id = all_below;
  for (const Span span : also) {
    for (; id < span.begin && id < end; ++id) ids.push_back(id);
    id = span.end;
  }
  for (; id < end; ++id) ids.push_back(id);
  return ids;
}

void Past::add(const Past& other) {
  all_below = std::max(all_below, other.all_below);
  std::vector<Span> merged;
  const Span* a = also.data();
  const Span* b = other.also.data();
  const Span* const a_end = a + also.size();
  const Span* const b_end = b + other.also.size();
  while (a != a_end || b != b_end) {
    const Span next = b == b_end || (a != a_end && a->begin < b->begin) ? *a++ : *b++;
    std::size_t& end = merged.empty() ? all_below : merged.back().end;
    if (next.begin > end) {
      merged.push_back(next);
    } else if (next.end > end) {
      end = next.end;
    }
  }
  also.swap(merged);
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
