// Turns the faults that a traced kernel notices into findings, and picks a trace's first cause.
#include <algorithm>

#include "trace/kernel/runtime/records.hpp"
#include "trace/kernel/trace.hpp"

namespace workbook::trace {
namespace {

Finding unset_value(const Trace& trace, const Fault& fault, const Field& who) {
  // Where it was read says more than where it was used.
  if (const std::optional<Access>& read = fault.access) {
    return finding_for(read->space == Space::local ? "unset-local-memory" : "unset-global-memory",
                       {{"who", trace.who(*read)}, {"element", trace.where(*read)}}, "",
                       read->line);
  }
  return finding_for(fault.a == runtime::WB_AS_STORED  ? "unset-value-stored"
                     : fault.a == runtime::WB_AS_INDEX ? "unset-index"
                                                       : "unset-condition",
                     {who});
}

// `fields` are those of an out-of-bounds access on its way, if it has made one.
Finding endless_loop(const Trace& trace, const Fault& fault, Fields fields) {
  fields.emplace_back("looping", trace.who({.item = fault.item}));
  return finding_for(fault.b == runtime::WB_REPEATS_A_MISS      ? "endless-failing-swap"
                     : fault.b == runtime::WB_REPEATS_AN_ATOMIC ? "endless-atomic-loop"
                                                                : "endless-loop",
                     fields, "", fault.line);
}

// The fault's name is that of the type, unless it is a struct.
Finding misaligned_pointer(const Fault& fault, const Field& who) {
  Fields fields = {
      who, {"alignment", fault.a}, {fault.name.empty() ? "untyped" : "type", fault.name}};
  const std::size_t digits = fault.name.find_first_of("123468");
  if (digits != std::string::npos) fields.emplace_back("lanes", fault.name.substr(digits));
  return finding_for(fault.b != 0 ? "alignment-not-guaranteed" : "misaligned-pointer", fields);
}

// Where a work-item has returned early, that is the line to edit.
Finding missed_barrier(const Trace& trace, const Fault& fault) {
  Fields fields = {{"reached", fault.a}, {"items", fault.b}};
  if (fault.access) {
    fields.emplace_back("returning", trace.who(*fault.access));
    fields.emplace_back("barrier_line", fault.line);
  } else {
    fields.emplace_back("no_return", "");
  }
  return finding_for("barrier-not-reached", fields, "", fault.access ? fault.access->line : 0);
}

Finding finding_about(const Trace& trace, const Fault& fault) {
  const Field who("who", trace.who({.item = fault.item}));
  const Field array("array", fault.name.empty() ? "an array" : fault.name);
  switch (fault.kind) {
    case runtime::WB_BAD_INDEX:
      return finding_for("index-outside-dimension",
                         {who, array, {"index", fault.a}, {"last", fault.b - 1}});
    case runtime::WB_OUTSIDE_PRIVATE:
      return finding_for("access-outside-private",
                         {who, array, {"verb", fault.b == runtime::WB_READ ? "reads" : "writes"}});
    case runtime::WB_BARRIER_MISSED:
      return missed_barrier(trace, fault);
    case runtime::WB_BARRIER_DIFFERS:
      return finding_for(fault.a != 0 ? "barrier-in-different-turns" : "different-barriers", {who});
    case runtime::WB_COPY_DIFFERS:
      return finding_for("async-copy-differs");
    case runtime::WB_COPY_NOT_AWAITED:
      return finding_for("async-copy-not-awaited", {who});
    case runtime::WB_NO_SUCH_COPY:
      return finding_for("async-copy-unknown-event", {who});
    case runtime::WB_WAITED:
      return finding_for("spin-wait", {who, {"element", trace.where(*fault.access)}});
    case runtime::WB_MISALIGNED:
      return misaligned_pointer(fault, who);
    case runtime::WB_UNSET_USED:
      return unset_value(trace, fault, who);
    case runtime::WB_DIVIDED_BY_ZERO:
      return finding_for("division-by-zero", {who});
    case runtime::WB_ENDLESS:
      return endless_loop(trace, fault, {});
    default:
      return finding_for("trace-too-long");
  }
}

const Fault* fault_of(const Trace& trace, int kind) {
  const auto fault = std::find_if(trace.faults.begin(), trace.faults.end(),
                                  [&](const Fault& one) { return one.kind == kind; });
  return fault != trace.faults.end() ? &*fault : nullptr;
}

// A loop that nothing can end runs out of its array. The loop is then the cause.
Finding with_its_cause(const Trace& trace, Finding stray) {
  const Fault* loop = fault_of(trace, runtime::WB_ENDLESS);
  if (loop == nullptr || stray.kind != Kind::out_of_bounds || stray.line < loop->line ||
      stray.line > loop->last_line)
    return stray;
  return endless_loop(trace, *loop, stray.fields);
}

}  // namespace

std::optional<Finding> find_fault(const Trace& trace, int kind) {
  const Fault* fault = fault_of(trace, kind);
  if (fault == nullptr) return std::nullopt;
  Finding finding = finding_about(trace, *fault);
  if (finding.line == 0) finding.line = fault->line;
  return finding;
}

std::vector<Finding> find_mistakes(const Trace& trace, std::size_t most) {
  std::vector<Finding> found;
  const auto add = [&](std::initializer_list<int> kinds) {
    for (const int kind : kinds) {
      if (auto fault = find_fault(trace, kind)) found.push_back(*std::move(fault));
    }
  };
  // A value from outside an array can lead anywhere, a skipped barrier leads to a race, and a race
  // to garbage. What a lock protects looks like a race.
  if (auto stray = find_stray_access(trace)) found.push_back(with_its_cause(trace, *stray));
  add({runtime::WB_BAD_INDEX, runtime::WB_OUTSIDE_PRIVATE, runtime::WB_BARRIER_DIFFERS,
       runtime::WB_BARRIER_MISSED, runtime::WB_COPY_DIFFERS, runtime::WB_COPY_NOT_AWAITED,
       runtime::WB_NO_SUCH_COPY});
  // A work-item that never stops waiting was not waiting for another.
  if (fault_of(trace, runtime::WB_ENDLESS) == nullptr) add({runtime::WB_WAITED});
  if (found.size() < most) {
    for (Finding& race : find_races(trace, most - found.size())) found.push_back(std::move(race));
  }
  add({runtime::WB_MISALIGNED, runtime::WB_UNSET_USED, runtime::WB_DIVIDED_BY_ZERO,
       runtime::WB_ENDLESS, runtime::WB_OUT_OF_ROOM});
  found.resize(std::min(found.size(), most));
  return found;
}

std::optional<Finding> find_mistake(const Trace& trace) {
  std::vector<Finding> found = find_mistakes(trace, 1);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace workbook::trace
