#include "teach/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"

namespace workbook {
namespace {

double cost_of(int days, const LatePolicy& policy) {
  if (policy.most_days && days > *policy.most_days) return 100;
  return std::min(100.0, days * policy.percent_per_day);
}

}  // namespace

Lateness lateness_of(const Submission& submission, const Assignment& assignment,
                     std::optional<Time> extension) {
  const LatePolicy policy = assignment.late.value_or(LatePolicy{});
  const std::optional<Time> deadline = extension ? extension : assignment.deadline;
  Lateness lateness{submission.time};
  if (deadline && submission.time) {
    lateness.late = *submission.time > *deadline + policy.grace;
    if (!lateness.late) return lateness;
    lateness.days = static_cast<int>(
        std::chrono::ceil<std::chrono::days>(*submission.time - *deadline).count());
    lateness.percent = cost_of(lateness.days, policy);
    if (!assignment.late)
      lateness.doubt = fmt::format(
          "It is {} late. The course file has no [late] policy, so nothing was taken off.",
          count_of(lateness.days, "day"));
  } else if (submission.marked_late) {
    constexpr const char* kCure = "Give the time under [handed_in] in the course file.";
    lateness.late = !extension;
    lateness.percent = extension ? 0 : cost_of(1, policy);
    if (extension) {
      lateness.doubt = fmt::format(
          "It is marked late, but the download has no time to compare with the extension. Nothing "
          "was taken off. {}",
          kCure);
    } else {
      lateness.doubt =
          assignment.late
              ? fmt::format(
                    "It is marked late, but the download does not say by how much. One day was "
                    "taken off. {}",
                    kCure)
              : "It is marked late. There is no [late] policy, so nothing was taken off.";
    }
  }
  return lateness;
}

}  // namespace workbook
