// The faults that a traced kernel notices, in a student's words.
#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"
#include "trace/kernel/runtime/records.hpp"
#include "trace/kernel/trace.hpp"

namespace workbook::trace {
namespace {

Finding unset_value(const Trace& trace, const Fault& fault, const std::string& who) {
  constexpr const char* kAdvice =
      "Private variables, local memory and outputs all start as garbage, not as zero. Write before "
      "you read.";
  // Where it was read says more than where it was used.
  if (fault.access && fault.access->space == Space::local) {
    return {Kind::uninitialised,
            fmt::format("{} reads {}, which no work-item of its group has written\n"
                        "Local memory starts as garbage, not as zero. Which work-item should set "
                        "this element?",
                        trace.who(*fault.access), trace.where(*fault.access)),
            "", fault.access->line};
  }
  if (fault.access) {
    return {Kind::uninitialised,
            fmt::format("{} reads {}, which nothing has set\n{}", trace.who(*fault.access),
                        trace.where(*fault.access), kAdvice),
            "", fault.access->line};
  }
  const char* use = fault.a == runtime::WB_AS_STORED  ? "stores a value that comes from memory"
                    : fault.a == runtime::WB_AS_INDEX ? "uses an index"
                                                      : "makes a decision from a value";
  return {Kind::uninitialised, fmt::format("{} {} that nothing has set\n{}", who, use, kAdvice)};
}

const char* advice_for_endless_loop(const Fault& fault) {
  if (fault.b == runtime::WB_REPEATS_A_MISS) {
    return "Its atomic_cmpxchg fails every time. After a failed swap, expect the value that it "
           "returned. Do not wait for another value to come: a GPU may never run the work-item "
           "that would store it.";
  }
  if (fault.b == runtime::WB_REPEATS_AN_ATOMIC) {
    return "It repeats an atomic function. A swap has succeeded, and its loop should end, when it "
           "returns the value that you expected. Do not wait for a lock or a flag: a GPU may never "
           "run the work-item that would change it.";
  }
  return "It was stopped here. Can this loop end?";
}

Finding in_words(const Trace& trace, const Fault& fault) {
  const std::string who = trace.who({.item = fault.item});
  switch (fault.kind) {
    case runtime::WB_BAD_INDEX:
      return {Kind::out_of_bounds,
              fmt::format("{} uses index {} in {}, where the indexes go from 0 to {}\n"
                          "Each index must lie within its own dimension.",
                          who, fault.a, fault.name.empty() ? "an array" : fault.name, fault.b - 1)};
    case runtime::WB_OUTSIDE_PRIVATE:
      return {
          Kind::out_of_bounds,
          fmt::format("{} {} outside the private variable {}\nCheck the index against its size.",
                      who, fault.b == runtime::WB_READ ? "reads" : "writes", fault.name)};
    case runtime::WB_BARRIER_MISSED:
      return {
          Kind::barrier_divergence,
          fmt::format("only {} of the {} work-items of a group reach this barrier\n"
                      "All of a group must reach it, or a GPU may hang. Do not return before it "
                      "or put it under an if: guard the reads and writes instead.",
                      fault.a, fault.b)};
    case runtime::WB_BARRIER_DIFFERS:
      return {
          Kind::barrier_divergence,
          fmt::format("{} waits at this barrier while others of its group wait {}\n"
                      "All of a group must reach the same barrier, with the same flags. Move it "
                      "out of the branch or loop in which they differ.",
                      who, fault.a != 0 ? "there in another turn or call" : "at another")};
    case runtime::WB_COPY_DIFFERS:
      return {Kind::barrier_divergence,
              "the work-items of a group do not all make this copy with the same arguments\n"
              "An asynchronous copy belongs to the whole group, like a barrier."};
    case runtime::WB_COPY_NOT_AWAITED:
      return {Kind::missing_wait, who +
                                      " ends without waiting for an asynchronous copy\n"
                                      "The data is there only after wait_group_events."};
    case runtime::WB_NO_SUCH_COPY:
      return {Kind::missing_wait, who + " waits for an event that belongs to no running copy"};
    case runtime::WB_WAITED:
      return {
          Kind::deadlock,
          fmt::format("{} waits in a loop for another work-item to change {}\n"
                      "On a GPU that can hang: a warp runs one branch at a time, so the "
                      "work-item that holds the lock, or would set the flag, may stand still "
                      "until this one leaves its loop. Make the update with one atomic function "
                      "or a compare-and-swap loop, and wait only at a barrier.",
                      who, trace.where(*fault.access))};
    case runtime::WB_MISALIGNED:
      return {Kind::portability,
              fmt::format("{0} uses a pointer that is not aligned for its type\n"
                          "A value of this type must start at a multiple of {1} bytes, or a GPU "
                          "faults. The vload and vstore functions, such as vload4, take any "
                          "element's address.",
                          who, fault.a)};
    case runtime::WB_UNSET_USED:
      return unset_value(trace, fault, who);
    case runtime::WB_DIVIDED_BY_ZERO:
      return {Kind::crash, who +
                               " divides an integer by zero\nSome devices then stop the program, "
                               "and the others give any number. Test the divisor first."};
    case runtime::WB_ENDLESS:
      return {Kind::timeout, fmt::format("{} is still running after millions of steps\n{}", who,
                                         advice_for_endless_loop(fault))};
    default:
      return {Kind::machine,
              "the workbook cannot check this kernel, because its trace is too long\n"
              "That is a limit of the workbook. It says nothing about your answer."};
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
  Finding endless = *find_fault(trace, runtime::WB_ENDLESS);
  endless.message += "\nOn its way, " + stray.message;
  return endless;
}

}  // namespace

std::optional<Finding> find_fault(const Trace& trace, int kind) {
  const Fault* fault = fault_of(trace, kind);
  if (fault == nullptr) return std::nullopt;
  Finding finding = in_words(trace, *fault);
  if (finding.line == 0) finding.line = fault->line;
  return finding;
}

std::optional<Finding> find_mistake(const Trace& trace) {
  const auto first_of = [&](std::initializer_list<int> kinds) -> std::optional<Finding> {
    for (const int kind : kinds) {
      if (auto found = find_fault(trace, kind)) return found;
    }
    return std::nullopt;
  };
  // From cause to consequence: a value from outside an array can lead anywhere, a skipped barrier
  // leads to a race, and a race to garbage. What a lock protects looks like a race.
  if (auto found = find_stray_access(trace)) return with_its_cause(trace, *found);
  if (auto found =
          first_of({runtime::WB_BAD_INDEX, runtime::WB_OUTSIDE_PRIVATE, runtime::WB_BARRIER_DIFFERS,
                    runtime::WB_BARRIER_MISSED, runtime::WB_COPY_DIFFERS,
                    runtime::WB_COPY_NOT_AWAITED, runtime::WB_NO_SUCH_COPY}))
    return found;
  // A work-item that never stops waiting was not waiting for another.
  if (auto found = find_fault(trace, runtime::WB_WAITED);
      found && !find_fault(trace, runtime::WB_ENDLESS))
    return found;
  if (auto found = find_race(trace)) return found;
  return first_of({runtime::WB_MISALIGNED, runtime::WB_UNSET_USED, runtime::WB_DIVIDED_BY_ZERO,
                   runtime::WB_ENDLESS, runtime::WB_OUT_OF_ROOM});
}

}  // namespace workbook::trace
