#include "trace/kernel/atomic_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <tuple>

#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {
namespace {

// Floats that are added in another order differ by less, unless the terms cancel.
constexpr float kRoundingOfASum = 1e-4F;

// The atomic functions on one element, in the order in which they ran.
using AtomicSteps = std::vector<const Access*>;
using ElementKey = std::tuple<int, int, std::int64_t>;  // group, if it is local; block; address

ElementKey element_of(const Access& access) {
  return {access.space == Space::local ? access.group : -1, access.block, access.address};
}

std::map<ElementKey, AtomicSteps> atomics_by_element(const Trace& trace) {
  std::map<ElementKey, AtomicSteps> all;
  for (const Access& access : trace.accesses) {
    if (access.op == Op::atomic) all[element_of(access)].push_back(&access);
  }
  return all;
}

// An atomic function that is to blame, and the field that switches on its advice.
struct BlamedAtomic {
  const Access* access = nullptr;
  const char* field = "";
};

bool is_contested(const AtomicSteps& steps, const Access& step) {
  return std::any_of(steps.begin(), steps.end(), [&](const Access* other) {
    return other != &step && !in_order_within_group(*other, step);
  });
}

bool only_sets(const Access& step) {
  return step.replaces && step.ignores_result;
}

// The first one that sets the element unseen, where another may have updated it already.
std::optional<BlamedAtomic> careless_set(const AtomicSteps& steps) {
  std::set<int> have_used_it;
  for (const Access* step : steps) {
    const bool is_first_use = have_used_it.insert(step->item).second;
    if (is_first_use && only_sets(*step) && is_contested(steps, *step))
      return BlamedAtomic{step, step->space == Space::local ? "sets_local" : "sets_global"};
  }
  return std::nullopt;
}

std::optional<BlamedAtomic> ignored_swap(const AtomicSteps& steps) {
  for (const Access* step : steps) {
    if (step->swaps && step->ignores_result && is_contested(steps, *step))
      return BlamedAtomic{step, "ignores_swap"};
  }
  return std::nullopt;
}

// A work-item whose last step is a swap that failed, or a store over a value that it has not seen.
std::optional<BlamedAtomic> unfinished_update(const AtomicSteps& steps) {
  std::map<int, std::size_t> latest;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const auto before = latest.find(steps[at]->item);
    if (only_sets(*steps[at]) && before != latest.end() && before->second + 1 < at)
      return BlamedAtomic{steps[at], "two_steps"};
    latest[steps[at]->item] = at;
  }
  for (const auto& [item, at] : latest) {
    if (steps[at]->missed) return BlamedAtomic{steps[at], "gives_up"};
  }
  return std::nullopt;
}

// `write` is the last change of an element that depends on the order.
std::optional<BlamedAtomic> blame_for(const Trace& trace, const Access& write) {
  const std::map<ElementKey, AtomicSteps> all = atomics_by_element(trace);
  const auto finders = {ignored_swap, careless_set, unfinished_update};
  if (const auto own = all.find(element_of(write)); own != all.end()) {
    for (const auto find : finders) {
      if (auto blamed = find(own->second)) return blamed;
    }
  }
  for (const auto find : finders) {
    for (const auto& [element, steps] : all) {
      if (auto blamed = find(steps)) return blamed;
    }
  }
  // The latest result that the writer has used, or else one that its group has.
  for (const bool of_group : {false, true}) {
    for (std::ptrdiff_t at = &write - trace.accesses.data(); at >= 0; --at) {
      const Access* step = &trace.accesses[at];
      if (step->op == Op::atomic && !step->ignores_result &&
          (of_group ? step->group == write.group : step->item == write.item) &&
          is_contested(all.at(element_of(*step)), *step))
        return BlamedAtomic{step, "uses_result"};
    }
  }
  return std::nullopt;
}

Finding lost_update(const Trace& trace, const BlamedAtomic& blamed) {
  const Access& access = *blamed.access;
  return finding_for(
      access.swaps ? "race-swap-result-ignored" : "race-atomic-overwrites",
      {{"who", trace.who(access)}, {"element", trace.where(access)}, {blamed.field, ""}}, "",
      access.line);
}

Field order_field(const Trace& trace) {
  if (trace.order == RunOrder::in_step) return {"in_step", ""};
  return {trace.order == RunOrder::backwards ? "backwards" : "overlapping", ""};
}

template <typename T>
T value_at(const std::string& bytes, std::size_t at, std::size_t size = sizeof(T)) {
  T value{};
  std::memcpy(&value, &bytes[at], size);
  return value;
}

// The two values of `size` bytes at that place, or nothing if they count as the same.
Fields different_values(const TwoOutcomes& outcomes, std::size_t at, std::size_t size) {
  if (outcomes.usual.compare(at, size, outcomes.other, at, size) == 0) return {};
  if (outcomes.type.starts_with("float")) {
    const auto usual = value_at<float>(outcomes.usual, at);
    const auto other = value_at<float>(outcomes.other, at);
    if (std::abs(usual - other) <= kRoundingOfASum * std::abs(usual)) return {};
    return {{"usual", fmt::format("{:g}", usual)}, {"other", fmt::format("{:g}", other)}};
  }
  return {{"usual", value_at<std::int32_t>(outcomes.usual, at, size)},
          {"other", value_at<std::int32_t>(outcomes.other, at, size)}};
}

}  // namespace

bool order_can_matter(const Trace& trace) {
  std::map<int, int> instruction_by_block;
  return std::any_of(trace.accesses.begin(), trace.accesses.end(), [&](const Access& access) {
    if (access.op != Op::atomic) return false;
    const int first =
        instruction_by_block.try_emplace(access.block, access.instruction).first->second;
    return !access.ignores_result || access.replaces || access.swaps || first != access.instruction;
  });
}

std::optional<Finding> find_order_dependence(const Trace& other, const TwoOutcomes& outcomes) {
  const auto array = std::find_if(other.arrays.begin(), other.arrays.end(), [&](const Array& one) {
    return one.argument == outcomes.argument;
  });
  if (array == other.arrays.end() || outcomes.usual == outcomes.other) return std::nullopt;
  const std::size_t size = array->element == 1 || array->element == 2 ? array->element : 4;
  for (std::size_t at = 0; at + size <= outcomes.usual.size(); at += size) {
    Fields fields = different_values(outcomes, at, size);
    if (fields.empty()) continue;
    const Access element{.address = static_cast<std::int64_t>(array->origin + at),
                         .size = static_cast<int>(size),
                         .array = static_cast<int>(array - other.arrays.begin())};
    fields.insert(fields.end(), {{"element", other.where(element)}, order_field(other)});
    const Access* write = other.last_write_to(element.array, element.address);
    // In this order, nothing may write it at all.
    if (write == nullptr && !other.accesses.empty()) write = &other.accesses.back();
    const std::optional<BlamedAtomic> blamed =
        write != nullptr ? blame_for(other, *write) : std::nullopt;
    if (blamed) fields.emplace_back(blamed->field, "");
    return finding_for("race-depends-on-order", fields, "", blamed ? blamed->access->line : 0);
  }
  return std::nullopt;
}

std::optional<Finding> find_mistake_in_order(const Trace& other) {
  std::optional<Finding> mistake = find_mistake(other);
  if (!mistake || mistake->kind == Kind::machine) return std::nullopt;
  // These say themselves that no order is certain.
  if (mistake->kind == Kind::data_race || mistake->kind == Kind::deadlock ||
      mistake->kind == Kind::timeout)
    return mistake;
  for (const Fault& fault : other.faults) {
    if (fault.kind != runtime::WB_UNSET_USED || !fault.access) continue;
    // The work-item that would have set the element comes too late.
    if (auto lost = find_lost_update(other, *fault.access)) return lost;
  }
  Finding finding =
      finding_for("mistake-in-another-order", {{"mistake", mistake->message}, order_field(other)},
                  "", mistake->line);
  finding.kind = mistake->kind;
  return finding;
}

std::optional<Finding> find_lost_update(const Trace& trace, const Access& access) {
  const AtomicSteps steps = atomics_by_element(trace)[element_of(access)];
  std::optional<BlamedAtomic> blamed = ignored_swap(steps);
  if (!blamed) blamed = careless_set(steps);
  return blamed ? std::optional(lost_update(trace, *blamed)) : std::nullopt;
}

}  // namespace workbook::trace
