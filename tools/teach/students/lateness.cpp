#include "teach/students/lateness.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace workbook {
namespace {

int days_late(Time time, Time deadline, const LatePolicy& policy) {
  if (time <= deadline + policy.grace) return 0;
  return static_cast<int>(std::chrono::ceil<std::chrono::days>(time - deadline).count());
}

double cost_of(int days, const LatePolicy& policy) {
  if (!policy.has_penalty()) return 0;
  if (policy.most_days && days > *policy.most_days) return 100;
  return std::min(100.0, days * policy.percent_per_day);
}

}  // namespace

Lateness lateness_of(const HandInTime& when, const Assignment& assignment) {
  const LatePolicy policy = assignment.late.value_or(LatePolicy{});
  Lateness lateness{when.time, when.extension, when.marked_late, when.marked_late};
  const std::optional<Time> deadline = when.extension ? when.extension : assignment.deadline;
  if (deadline && when.time) {
    lateness.days = days_late(*when.time, *deadline, policy);
    lateness.late = lateness.days > 0;
    lateness.percent = cost_of(lateness.days, policy);
    if (when.other_time &&
        cost_of(days_late(*when.other_time, *deadline, policy), policy) != lateness.percent)
      lateness.undecided = fmt::format(
          "The worksheet's time is {}, but its status puts it at {}. Are the deadline and its zone "
          "those of the course site?",
          time_in_words(*when.time, assignment.zone),
          time_in_words(*when.other_time, assignment.zone));
  } else if (policy.has_penalty() && !when.problem.empty()) {
    lateness.undecided = when.problem;
  } else if (policy.has_penalty() && when.marked_late) {
    lateness.undecided =
        "It is marked late, but the download does not say by how much. Look up its time, or give "
        "a sheet of all times to --times.";
  }
  if (!lateness.undecided.empty()) {
    lateness.days = 0;
    lateness.percent = 0;
  }
  return lateness;
}

}  // namespace workbook
