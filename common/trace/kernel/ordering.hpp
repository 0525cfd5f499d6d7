/// \file
/// The order that C11 atomics put between the accesses of different work-items.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "trace/kernel/trace.hpp"

namespace workbook::trace {

enum class Order { relaxed, acquire, release, acq_rel, seq_cst };
enum class Scope { work_item, sub_group, work_group, device, all_devices };
enum class Deed { load, store, update, global_fence, local_fence };

/// An atomic function or a fence. The defaults are what later versions make of 1.2's functions.
struct AtomicStep {
  std::size_t at = 0;  ///< Its index among the accesses. For a fence, that of the next access.
  Access access{};     ///< For a fence, one of no bytes in the space that it fences.
  Deed deed = Deed::update;
  Order order = Order::relaxed;
  Scope scope = Scope::work_group;

  [[nodiscard]] bool is_fence() const {
    return deed == Deed::global_fence || deed == Deed::local_fence;
  }
};

/// Whether each one's scope holds the other's work-item.
bool in_each_others_scope(const AtomicStep& a, const AtomicStep& b);

class Ordering {
 public:
  Ordering(std::vector<AtomicStep> steps, const Trace& trace);

  /// In the order in which they ran.
  [[nodiscard]] const std::vector<AtomicStep>& steps() const { return steps_; }
  /// `atomic` is one of the trace's accesses, and its `op` is Op::atomic.
  [[nodiscard]] const AtomicStep& step_of(const Trace& trace, const Access& atomic) const;

  /// The first `most` accesses that conflict with an earlier one to the same bytes, which not every
  /// device would end first.
  [[nodiscard]] std::vector<Race> unordered(
      const Trace& trace, std::size_t most,
      const std::function<bool(const Access&, const Access&)>& conflict) const;
  /// For such a pair in different groups: the rule that says which link between them is missing.
  [[nodiscard]] const char* missing_link(const Trace& trace, const Race& pair) const;

 private:
  std::vector<AtomicStep> steps_;
  /// For each access, and each other work-item: that one's accesses below this index come first.
  std::vector<std::shared_ptr<const std::vector<std::size_t>>> known_;
};

}  // namespace workbook::trace
