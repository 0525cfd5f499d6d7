/// \file
/// What the atomic operations of a launch show about an element that came out wrong.
#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::atomics {

/// What one element went through, in order.
template <typename T>
class Updates {
 public:
  /// `term` gives what the work-item with that global id should add to the element.
  Updates(const Launched& run, const std::string& name, int element,
          std::function<T(std::size_t)> term)
      : run_(run), term_(std::move(term)), last_(run.result<T>(name)(element)) {
    const int position = run.position_of(name);
    for (const trace::Access& access : run.trace->accesses) {
      if (access.op == trace::Op::atomic && run.trace->arrays[access.array].argument == position &&
          access.address == element * static_cast<std::int64_t>(sizeof(T)))
        steps_.push_back(&access);
    }
  }

  /// A work-item that stored a sum which was out of date, or whose last swap failed.
  [[nodiscard]] std::optional<Finding> find_lost() const {
    std::map<int, std::vector<std::size_t>> by_item;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      std::vector<std::size_t>& own = by_item[steps_[step]->item];
      if (auto stale = find_stale(own, step)) return stale;
      own.push_back(step);
    }
    for (const auto& [item, own] : by_item) {
      const auto stored = [&](std::size_t step) { return before(step) != after(step); };
      if (steps_[own.back()]->missed && std::none_of(own.begin(), own.end(), stored))
        return given_up(own);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] T before(std::size_t step) const {
    const auto word = static_cast<std::uint32_t>(steps_[step]->value);
    T found{};
    std::memcpy(&found, &word, sizeof found);
    return found;
  }

  [[nodiscard]] T after(std::size_t step) const {
    return step + 1 < steps_.size() ? before(step + 1) : last_;
  }

  [[nodiscard]] Finding lost(const trace::Access& access, const std::string& story) const {
    return {.kind = Kind::data_race,
            .message = fmt::format("an update of {} is lost: {} {}", run_.trace->where(access),
                                   run_.trace->who(access), story),
            .file = run_.file,
            .line = access.line};
  }

  // `own` are the same work-item's earlier steps.
  [[nodiscard]] std::optional<Finding> find_stale(const std::vector<std::size_t>& own,
                                                  std::size_t step) const {
    // A step that changes nothing is a read, unless it is the last: a stale sum may equal the new one.
    const bool last =
        std::none_of(steps_.begin() + static_cast<std::ptrdiff_t>(step) + 1, steps_.end(),
                     [&](const trace::Access* later) { return later->item == steps_[step]->item; });
    if (steps_[step]->missed || (before(step) == after(step) && !last)) return std::nullopt;
    const T term = term_(run_.trace->items[steps_[step]->item].global[0]);
    if (after(step) == before(step) + term) return std::nullopt;
    const bool retried = std::any_of(own.begin(), own.end(),
                                     [&](std::size_t earlier) { return steps_[earlier]->missed; });
    for (const std::size_t earlier : own) {
      if (after(step) != before(earlier) + term || after(earlier) != before(earlier)) continue;
      return lost(
          *steps_[step],
          fmt::format("finds {0} there, others make it {1}, and then it stores {0} + {2}\n{3}",
                      before(earlier), before(step), term,
                      retried
                          ? "It tries again after a failed swap, but with the sum of an earlier "
                            "try. Compute the sum again from each value that you expect."
                          : "Two atomic operations are not one: other work-items can run between "
                            "them. The read and the write must be a single step, or the write must "
                            "happen only if the old value is still there."));
    }
    return std::nullopt;
  }

  [[nodiscard]] Finding given_up(const std::vector<std::size_t>& own) const {
    const auto misses = std::count_if(own.begin(), own.end(),
                                      [&](std::size_t step) { return steps_[step]->missed; });
    return lost(*steps_[own.back()],
                fmt::format("gives up after {}\n"
                            "atomic_cmpxchg found {} there, which was not the value that it "
                            "expected, and so stored nothing. Try again until it returns exactly "
                            "the bits that you expected, however many tries that takes.",
                            misses == 1 ? "a failed swap" : fmt::format("{} failed swaps", misses),
                            before(own.back())));
  }

  const Launched& run_;
  std::function<T(std::size_t)> term_;
  T last_;
  std::vector<const trace::Access*> steps_;
};

/// Compares the buffer `name`. A wrong value is put down to a lost update if the
/// trace shows one.
template <typename T, typename E>
testing::AssertionResult no_update_lost(const Launched& run, const std::string& name,
                                        const std::vector<E>& expected,
                                        const std::function<T(std::size_t)>& term,
                                        const Explain& explain) {
  const auto cause = [&](const std::vector<Index>& wrong) {
    const std::optional<Finding> lost =
        run.trace ? Updates<T>(run, name, wrong.front().x, term).find_lost() : std::nullopt;
    if (lost) std::ignore = failure(*lost);
    return explain.cause(wrong);
  };
  return same_values(name, run.result<T>(name).values, expected,
                     {explain.source, cause, explain.uses});
}

}  // namespace workbook::check::atomics
