/// \file
/// For kernels that give each row of a matrix a group of its own.
#pragma once

#include <bit>
#include <map>
#include <string>
#include <tuple>

#include "check/check.hpp"
#include "check/command_faults.hpp"
#include "text/text.hpp"

namespace workbook::check::language {

inline Range group_for_each(int rows, int group) {
  return {{rows * group}, {group}};
}

/// "2 rows of 6".
inline std::string rows_of(Shape shape) {
  return fmt::format("{} of {}", count_of(shape.height, "row"), shape.width);
}

/// Whether no work-item reads more than 128 elements of the buffer `name`.
inline testing::AssertionResult shares_the_row(const Launched& launched, const std::string& name) {
  constexpr std::size_t kMostEach = 128;
  const trace::Trace* trace = trace_for(launched, "budget for each work-item");
  if (trace == nullptr) return testing::AssertionSuccess();
  const int position = launched.position_of(name);
  std::map<int, std::size_t> by_item;
  const trace::Access* busiest = nullptr;
  for (const trace::Access& access : trace->accesses) {
    if (access.op == trace::Op::write || access.item == trace::Access::kWholeGroup ||
        trace->arrays[access.array].argument != position)
      continue;
    by_item[access.item] += access.size / launched.arguments[position].element;
    if (busiest == nullptr || by_item[access.item] > by_item[busiest->item]) busiest = &access;
  }
  if (busiest == nullptr || by_item[busiest->item] <= kMostEach) return testing::AssertionSuccess();
  return failure(
      {.kind = Kind::over_budget,
       .message = fmt::format("{} reads {} elements of {}, and may read {}\n"
                              "Divide the row among the group. Each work-item starts at its local "
                              "id and steps by the group's size, and a tree combines the results.",
                              trace->who(*busiest), by_item[busiest->item], name, kMostEach),
       .file = launched.file,
       .line = busiest->line});
}

/// For trace::name_commands(). A wrong launch is reported as it is enqueued, or the next one would
/// get the blame for reading its gaps. `each` is what a group stands for.
inline void demand_groups(const Command& launch, std::size_t groups, const char* each) {
  const std::size_t size = launch.local[0];
  std::string fault;
  if (size == 0) {
    fault = fmt::format(
        "is launched without a local size\nIt needs a group for {}, so the driver "
        "must not pick the groups.",
        each);
  } else if (!std::has_single_bit(size)) {
    fault = fmt::format("has groups of {}, which is not a power of two", size);
  } else if (launch.global[0] != groups * size || launch.global[1] * launch.global[2] != 1) {
    fault = fmt::format(
        "has {} in dimension 0, expected {}\nIt needs a group for {}, in a 1-D launch. The global "
        "size is the number of groups times the local size.",
        count_of(launch.global[0] / size, "group"), groups, each);
  } else {
    return;
  }
  std::ignore = failure({.kind = Kind::wrong_argument,
                         .message = launch.name + " " + fault,
                         .frames = launch.frames});
}

}  // namespace workbook::check::language
