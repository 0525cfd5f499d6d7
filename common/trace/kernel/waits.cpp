// Loops that depend on another work-item. turns.hpp arranges for them to show.
#include <fmt/format.h>

#include <algorithm>

#include "trace/kernel/trace.hpp"

namespace workbook::trace {

std::optional<Finding> find_wait(const Trace& trace) {
  const auto wait = std::find_if(trace.accesses.begin(), trace.accesses.end(),
                                 [](const Access& access) { return access.waits; });
  if (wait == trace.accesses.end()) return std::nullopt;
  return Finding{
      .kind = Kind::deadlock,
      .message = fmt::format(
          "{} waits in a loop for another work-item to change {}\n"
          "On a GPU that can hang: a warp runs one branch at a time, so the work-item that holds "
          "the lock, or would set the flag, may stand still until this one leaves its loop. Make "
          "the update with one atomic function or a compare-and-swap loop, and wait only at a "
          "barrier.",
          trace.who(*wait), trace.where(*wait)),
      .line = wait->line};
}

const char* advice_for_runaway(const SimulatedLaunch& launch, const Item& item) {
  // One atomic operation proves nothing about the loop, which may have come after it.
  constexpr std::ptrdiff_t kLatest = 100;
  const auto latest = launch.accesses.end() - std::min(kLatest, std::ssize(launch.accesses));
  const auto repeats = [&](auto&& is_such) {
    return std::count_if(latest, launch.accesses.end(), [&](const Access& access) {
             return access.op == Op::atomic && launch.items[access.item].global == item.global &&
                    is_such(access);
           }) >= kLatest / 10;
  };
  if (repeats([](const Access& access) { return access.missed; })) {
    return "Its atomic_cmpxchg fails every time. After a failed swap, expect the value that it "
           "returned. Do not wait for another value to come: a GPU may never run the work-item "
           "that would store it.";
  }
  if (repeats([](const Access& /*access*/) { return true; })) {
    return "It repeats an atomic function. A swap has succeeded, and its loop should end, when it "
           "returns the value that you expected. Do not wait for a lock or a flag: a GPU may never "
           "run the work-item that would change it.";
  }
  return "It was stopped here. Can this loop end?";
}

}  // namespace workbook::trace
