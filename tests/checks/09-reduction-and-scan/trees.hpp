/// \file
/// What this chapter's kernel checks share: sums and scans of each group, and the depth budget.
#pragma once

#include <cstdlib>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::trees {

/// An array's length, and the size of the groups that share it out.
struct Split {
  int n = 0;
  int group = 0;

  [[nodiscard]] int groups() const { return (n + group - 1) / group; }
  /// The index after group g's last element.
  [[nodiscard]] int end_of(int g) const { return std::min((g + 1) * group, n); }
};

/// Values that are never 0, so that each one shows in a sum. A short array has single digits, which
/// can be added by hand. In a long one they are as large as a sum of `terms` of them allows, which
/// shows an int that has been through a float.
inline std::vector<int> addends(int n, int terms) {
  const int most = n <= 100 ? 9 : 2'000'000'000 / terms;
  std::vector<int> values = random_vector<int>(n, -most, most);
  std::replace(values.begin(), values.end(), 0, most);
  return values;
}

/// "3 + 1 - 4", from `values[begin]` up to `values[end]`. The middle of a long sum is left out.
template <typename T>
std::string show_sum(const std::vector<T>& values, int begin, int end) {
  std::string text = fmt::format("{}", values[begin]);
  for (int i = begin + 1; i < end; ++i) {
    if (i == begin + 7 && i < end - 1) {
      text += " + …";
      i = end - 1;
    }
    text += fmt::format(" {} {}", values[i] < 0 ? '-' : '+', std::abs(values[i]));
  }
  return text;
}

/// Whether a sum is what it should be. Ints must match exactly, and floats to within rounding.
template <typename T>
bool fits(T actual, const Sum& sum) {
  return std::is_integral_v<T> ? actual == sum.value : sum.accepts(actual);
}

/// For each group, the sum of those of its elements whose local id `counts`.
template <typename T, typename Filter>
std::vector<Sum> group_sums(const std::vector<T>& in, Split split, const Filter& counts) {
  std::vector<Sum> sums(split.groups());
  for (int i = 0; i < split.n; ++i) {
    if (counts(i % split.group)) sums[i / split.group] += in[i];
  }
  return sums;
}

template <typename T>
std::vector<Sum> group_sums(const std::vector<T>& in, Split split) {
  return group_sums(in, split, [](int /*item*/) { return true; });
}

template <typename T>
bool all_fit(const std::vector<T>& actual, const std::vector<Sum>& sums) {
  return std::equal(actual.begin(), actual.end(), sums.begin(), sums.end(), fits<T>);
}

/// Which local ids reach scratch[0] in a tree whose gaps are size / 2, size / 4, …, rounded down.
inline bool survives_rounding_down(int item, int size) {
  for (int gap = size / 2; gap > 0; gap /= 2) {
    if (item >= 2 * gap) return false;
    item %= gap;
  }
  return true;
}

/// What all of the wrong group sums point to, or "".
template <typename T>
std::string cause_of_sums(const std::vector<T>& actual, const std::vector<T>& in, Split split) {
  const auto only = [&](const auto& counts) {
    return all_fit(actual, group_sums(in, split, counts));
  };
  if (only([](int item) { return item == 0; }))
    return "Each sum is just its group's first element. Does your loop ever run?";
  if (only([](int item) { return item % 2 == 0; })) {
    return "Each sum lacks every second element, which is what a tree gives without its round "
           "with a gap of 1.";
  }
  if (only([&](int item) { return survives_rounding_down(item, split.group); })) {
    return "Each sum lacks the values that are left over when an odd number is halved. Round the "
           "gap up, and let a work-item add only if its partner exists.";
  }
  if (only([&](int item) { return item < split.group / 2; }))
    return "Each sum covers only the lower half of its group. Does your tree miss a round?";
  if (only([&](int item) { return item >= split.group / 2; })) {
    return "Each sum covers only the upper half of its group, which is what the last work-item "
           "has before a scan's last round. Does that round's result ever reach scratch?";
  }
  if (all_fit(actual, std::vector<Sum>(actual.size(), group_sums(in, split).front()))) {
    return "Every group has the sum of group 0. The local id picks an element of scratch, but it "
           "is the global id that picks one of in.";
  }
  return "";
}

/// Whether the launch's buffer `name` holds the sum of each group's elements of `in`.
template <typename T>
testing::AssertionResult has_group_sums(const Launched& run, const std::string& name,
                                        const std::vector<T>& in, Split split) {
  const std::vector<T> actual = run.result<T>(name).values;
  std::vector<Sum> expected = group_sums(in, split);
  if constexpr (std::is_integral_v<T>) {
    for (Sum& sum : expected) sum.magnitude = 0;
  }
  const auto terms = [&](Index at) {
    return "its group's elements: " + show_sum(in, at.x * split.group, split.end_of(at.x));
  };
  const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
    if (wrong.front().x > 0 && wrong.front().x == split.n / split.group) {
      return "Only the last group is wrong, which has fewer elements than work-items. What do its "
             "spare work-items add to the sum?";
    }
    return cause_of_sums(actual, in, split);
  };
  const auto uses = [&](Index at) {
    return std::vector<Part>{{"in", {at.x * split.group}, {split.group}}};
  };
  return same_values(name, actual, expected, {terms, cause, uses});
}

enum class Scan { inclusive, exclusive };

/// The scan that starts afresh every `group` elements.
inline std::vector<int> scan_each(const std::vector<int>& in, int group, Scan kind) {
  std::vector<int> out(in.size());
  int sum = 0;
  for (int i = 0; i < std::ssize(in); ++i) {
    const int before = i % group == 0 ? 0 : sum;
    sum = before + in[i];
    out[i] = kind == Scan::inclusive ? sum : before;
  }
  return out;
}

/// What element i of that scan is made of.
inline std::string show_scanned(const std::vector<int>& in, int group, Scan kind, int i) {
  const int begin = i / group * group;
  const int end = kind == Scan::inclusive ? i + 1 : i;
  return begin == end ? "nothing comes before it" : "its terms: " + show_sum(in, begin, end);
}

/// Atomic updates of one element happen one after another, yet they would pass for a shallow sum.
inline testing::AssertionResult uses_no_atomics(const trace::Trace& trace,
                                                const std::string& file) {
  for (const trace::Access& access : trace.accesses) {
    if (access.op != trace::Op::atomic) continue;
    return failure(
        {.kind = Kind::task_not_done,
         .message = fmt::format("{} uses an atomic function on {}\n"
                                "Atomic functions make the work-items run one after another, in no "
                                "certain order. This task is for a tree, with barriers.",
                                trace.who(access), trace.where(access)),
         .file = file,
         .line = access.line});
  }
  return testing::AssertionSuccess();
}

/// Whether the launch's buffer `out` holds the scan of each group's elements of `in`.
inline testing::AssertionResult has_group_scans(const Launched& run, const std::vector<int>& in,
                                                int group, Scan kind) {
  // In the tracer they take their turns out of order, and spoil the values.
  if (run.trace) {
    if (auto plain = uses_no_atomics(*run.trace, run.file); !plain) return plain;
  }
  const std::vector<int> actual = run.result<int>("out").values;
  const auto terms = [&](Index at) { return show_scanned(in, group, kind, at.x); };
  const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
    if (kind == Scan::inclusive && actual == scan_each(in, group, Scan::exclusive))
      return "Every output lacks its own element. This scan is inclusive.";
    if (kind == Scan::exclusive && actual == scan_each(in, group, Scan::inclusive))
      return "Every output includes its own element. This scan is exclusive.";
    std::vector<int> without_first = scan_each(in, group, kind);
    for (int i = 0; i < std::ssize(in); ++i)
      without_first[i] -= i % group > 0 ? in[i / group * group] : 0;
    if (actual == without_first)
      return "No sum gets its group's first element. Does your test let a work-item read "
             "scratch[0]?";
    if (wrong.front().x >= group) {
      return "The first group is right, where local and global ids are the same. Which of the two "
             "does each index and each test need?";
    }
    return "";
  };
  // An exclusive scan may subtract the element itself from an inclusive one.
  const auto uses = [&](Index at) {
    return std::vector<Part>{{"in", {at.x - at.x % group}, {at.x % group}},
                             {"in", at, {1}, kind == Scan::exclusive}};
  };
  return same_values("out", actual, scan_each(in, group, kind), {terms, cause, uses});
}

/// A tree over 256 values takes 10 to 50 reads in a row, depending on its style, and a loop 256.
inline constexpr int kDepthBudget = 100;

/// What one work-item reads from one barrier to the next.
struct Reads {
  int count = 0;
  const trace::Access* last = nullptr;
};

/// For each group, the reads of the busiest work-item of each stretch between barriers.
inline std::map<int, std::map<int, Reads>> busiest_readers(const trace::Trace& trace) {
  std::map<int, std::map<int, Reads>> by_group_and_round;
  std::map<std::pair<int, int>, int> by_item_and_round;
  for (const trace::Access& access : trace.accesses) {
    if (access.op != trace::Op::read || access.item == trace::Access::kWholeGroup) continue;
    // A vector counts as its lanes.
    const int count = by_item_and_round[{access.item, access.barriers}] += (access.size + 3) / 4;
    Reads& busiest = by_group_and_round[access.group][access.barriers];
    if (count > busiest.count) busiest = {count, &access};
  }
  return by_group_and_round;
}

/// The line that most of the reads come from.
inline int busiest_line(const trace::Trace& trace, const Reads& reads) {
  std::map<int, int> by_line;
  for (const trace::Access& access : trace.accesses) {
    if (access.item == reads.last->item && access.barriers == reads.last->barriers)
      ++by_line[access.line];
  }
  const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(by_line.begin(), by_line.end(), fewer)->first;
}

/// Whether no group needs more than kDepthBudget reads that must follow one another.
inline testing::AssertionResult within_depth_budget(const Launched& run) {
  const trace::Trace* trace = trace_for(run, "depth budget");
  if (trace == nullptr) return testing::AssertionSuccess();
  if (auto plain = uses_no_atomics(*trace, run.file); !plain) return plain;
  for (const auto& [group, rounds] : busiest_readers(*trace)) {
    int depth = 0;
    Reads longest;
    for (const auto& [round, reads] : rounds) {
      depth += reads.count;
      if (reads.count >= longest.count) longest = reads;
    }
    if (depth <= kDepthBudget) continue;
    const bool one_loop = 2 * longest.count > depth;
    const std::string why =
        one_loop ? fmt::format(
                       "With no barrier between them, {} makes {} of those reads. Divide the "
                       "additions into rounds, and let a work-item add once in each round.",
                       trace->who(*longest.last), longest.count)
                 : fmt::format(
                       "They are spread over {} rounds between barriers. A gap that halves or "
                       "doubles in each round needs only 8 rounds for a group of 256.",
                       rounds.size());
    return failure(
        {.kind = Kind::over_budget,
         .message = fmt::format("a group makes {} reads in a row, and the depth budget is {}\n{}",
                                depth, kDepthBudget, why),
         .file = run.file,
         .line = one_loop ? busiest_line(*trace, longest) : 0});
  }
  return testing::AssertionSuccess();
}

}  // namespace workbook::check::trees
