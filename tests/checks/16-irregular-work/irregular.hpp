/// \file
/// What this chapter's checks share: rules about which work-item does what, and about the host.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check/check.hpp"
#include "check/command_faults.hpp"

namespace workbook::check::irregular {

/// The key with the largest count. `counts` must not be empty.
inline int most_frequent(const std::map<int, int>& counts) {
  const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(counts.begin(), counts.end(), fewer)->first;
}

/// Whether no work-item reads more than `most` numbers from global and local memory together.
inline testing::AssertionResult within_item_budget(const trace::Trace& trace,
                                                   const std::string& file, int most,
                                                   std::string_view advice) {
  // A vector counts as its lanes.
  const auto numbers_read = [](const trace::Access& access) {
    const bool counts = access.op == trace::Op::read && access.item != trace::Access::kWholeGroup;
    return counts ? (access.size + 3) / 4 : 0;
  };
  std::map<int, int> by_item;
  int total = 0;
  for (const trace::Access& access : trace.accesses) {
    by_item[access.item] += numbers_read(access);
    total += numbers_read(access);
  }
  if (total == 0) return testing::AssertionSuccess();
  const int busiest = most_frequent(by_item);
  if (by_item[busiest] <= most) return testing::AssertionSuccess();

  std::map<int, int> by_line;
  for (const trace::Access& access : trace.accesses) {
    if (access.item == busiest) by_line[access.line] += numbers_read(access);
  }
  return failure(
      {.kind = Kind::over_budget,
       .message = fmt::format("{} reads {} numbers, and may read {}\n"
                              "All work-items of this launch together read {}. {}",
                              trace.who({.item = busiest}), by_item[busiest], most, total, advice),
       .file = file,
       .line = most_frequent(by_line)});
}

/// Whether each int of the buffer `name` is read, or written, only by the work-item whose global id
/// `owner` gives for its index. `rule` is the task's sentence about that.
inline testing::AssertionResult only_by_owner(const Launched& run, const std::string& name,
                                              trace::Op op, const std::function<int(int)>& owner,
                                              std::string_view rule) {
  const trace::Trace* trace = trace_for(run, "division of the work");
  if (trace == nullptr) return testing::AssertionSuccess();
  const int position = run.position_of(name);
  for (const trace::Access& access : trace->accesses) {
    const trace::Array& array = trace->arrays[access.array];
    if (access.op != op || array.argument != position ||
        access.item == trace::Access::kWholeGroup || trace->is_stray(access))
      continue;
    const auto first =
        static_cast<int>((access.address - static_cast<std::int64_t>(array.origin)) / 4);
    const auto id = static_cast<int>(trace->items[access.item].global[0]);
    for (int index = first; index < first + access.size / 4; ++index) {
      if (owner(index) == id) continue;
      return failure(
          {.kind = Kind::task_not_done,
           .message = fmt::format("{} {} {}[{}], which belongs to work-item {}\n{}",
                                  trace->who(access), op == trace::Op::read ? "reads" : "writes",
                                  name, index, owner(index), rule),
           .file = run.file,
           .line = access.line});
    }
  }
  return testing::AssertionSuccess();
}

/// Replaces the advice of a finding about a race, where neither a barrier nor the usual fix helps.
inline void advise_on_race(Finding& finding, std::string_view advice) {
  finding.message = fmt::format("a race on {}: {} {}, and {} {}\n{}", finding.field("element"),
                                finding.field("first"), finding.field("first_action"),
                                finding.field("second"), finding.field("second_action"), advice);
}

/// Whether the finding is about a read before the start of an array, or beyond its end.
inline bool is_stray_read(const Finding& finding) {
  return finding.rule == "out-of-bounds-read" || finding.rule == "negative-index-read";
}

/// Replaces the advice of such a finding, which is to test the index, where the index is wrong.
inline void advise_on_stray_read(Finding& finding, std::string_view advice) {
  finding.message = fmt::format("{} reads {}, but {} has only {}\n{}", finding.field("who"),
                                finding.field("element"), finding.field("array"),
                                finding.field("length"), advice);
}

/// Whether the latest call has used these buffers only in launches. `what` names them.
inline testing::AssertionResult only_kernels_use(std::string_view what,
                                                 const std::vector<cl::Buffer>& buffers) {
  for (const Command& command : last_call().commands) {
    if (command.type == CL_COMMAND_NDRANGE_KERNEL) continue;
    for (const cl::Buffer& buffer : buffers) {
      if (std::count(command.buffers.begin(), command.buffers.end(), buffer()) == 0) continue;
      return fault_of(command, Kind::task_not_done,
                      fmt::format("the host transfers {}\nThat data stays on the device. Only pass "
                                  "it to the kernel.",
                                  what));
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace workbook::check::irregular
