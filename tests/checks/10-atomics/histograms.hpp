/// \file
/// What the checks of histogram and histogram_local share.
#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "updates.hpp"

namespace workbook::check::atomics {

inline constexpr int kBins = 256;

using Bytes = std::vector<cl_uchar>;
using Bins = std::vector<cl_uint>;

struct HistogramCase {
  int n = 0;
  int group = 0;
};

/// Small enough to count by eye, in groups of 4.
inline Bytes ten_bytes() {
  return {3, 1, 3, 3, 0, 1, 5, 1, 3, 5};
}

/// Random bytes that start with the lowest value and end with the highest.
inline Bytes bytes_between(int n, cl_uchar low, cl_uchar high) {
  Bytes in = random_vector<cl_uchar>(n, low, high);
  in.front() = low;
  in.back() = high;
  return in;
}

inline Bins histogram_of(const Bytes& in) {
  Bins bins(kBins);
  for (const cl_uchar byte : in) ++bins[byte];
  return bins;
}

inline std::string miscount(const Bins& actual, const Bytes& in, int group) {
  const Bins expected = histogram_of(in);
  const std::size_t spare = (group - in.size() % group) % group;
  Bins padded = expected;
  padded[0] += static_cast<cl_uint>(spare);
  if (actual == padded) {
    return fmt::format(
        "Only bins[0] is wrong, and by the number of spare work-items, {}. Zero is a value like "
        "any other here: a work-item without an element must count nothing.",
        spare);
  }
  const auto multiplied = [&](cl_uint found, cl_uint right) { return found == right * group; };
  if (std::equal(actual.begin(), actual.end(), expected.begin(), multiplied)) {
    return "Every bin is too high by a factor of the group's size, as if each work-item added what "
           "its whole group has counted. Divide the bins among the work-items.";
  }
  const std::uint64_t total = std::accumulate(actual.begin(), actual.end(), std::uint64_t{0});
  if (total == 0) return "Nothing has been counted.";
  if (total == in.size()) return "The bins add up to n, but some counts are in the wrong bin.";
  return fmt::format("The bins add up to {}, and should add up to n, which is {}.", total,
                     in.size());
}

/// Whether each group keeps to the elements of its own work-items.
inline testing::AssertionResult shares_out_the_elements(const Launched& run, int group) {
  if (!run.trace) return testing::AssertionSuccess();
  const int in = run.position_of("in");
  for (const trace::Access& access : run.trace->accesses) {
    const auto own = static_cast<std::int64_t>(run.trace->groups.at(access.group)[0]);
    if (run.trace->arrays[access.array].argument != in || access.address / group == own) continue;
    return failure({.kind = Kind::task_not_done,
                    .message = fmt::format("{} reads {}, which another group should count\n"
                                           "There is a work-item for each element: the launch "
                                           "takes the place of a loop over them.",
                                           run.trace->who(access), run.trace->where(access)),
                    .file = run.file,
                    .line = access.line});
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult right_bins(const Launched& run, const Bytes& in, int group) {
  const auto cause = [&](const std::vector<Index>& /*wrong*/) {
    return miscount(run.result<cl_uint>("bins").values, in, group);
  };
  // To count its own bytes, a work-item may compare them with any others.
  const auto uses = [&](Index at) {
    std::vector<Part> parts;
    for (int i = 0; i < std::ssize(in); ++i) {
      if (in[i] == at.x) parts.push_back({"in", {i}});
    }
    parts.push_back({"in", {}, {static_cast<int>(in.size())}, true});
    return parts;
  };
  const auto one = [](std::size_t /*item*/) { return 1U; };
  auto right =
      no_update_lost<cl_uint>(run, "bins", histogram_of(in), one, {.cause = cause, .uses = uses});
  return right ? shares_out_the_elements(run, group) : right;
}

}  // namespace workbook::check::atomics
