/// \file
/// Atomic functions never race with each other, but what they leave may depend on their order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trace/kernel/trace.hpp"

namespace workbook::trace {

/// False if the launch's atomic functions come to the same in any order, as those of a counter do
/// whose results are not used.
bool order_can_matter(const Trace& trace);

/// What a launch leaves in one argument, in the usual order and in another.
struct TwoOutcomes {
  int argument = 0;
  std::string type{};  ///< As Parameter has it.
  std::string usual{};
  std::string other{};
};

/// The first element that differs by more than a sum of floats may. `other` is the trace of the
/// other order.
std::optional<Finding> find_order_dependence(const Trace& other, const TwoOutcomes& outcomes);

/// As find_mistake(), for a launch that has none in the usual order.
std::optional<Finding> find_mistake_in_order(const Trace& other);

/// For an element that has come out wrong, and to which `access` was made: an atomic function that
/// erases the updates of others, or a compare-and-swap whose result is ignored.
std::optional<Finding> find_lost_update(const Trace& trace, const Access& access);

}  // namespace workbook::trace
