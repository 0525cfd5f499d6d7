/// \file
/// What a check has commands and kernels pretend: how long they take, their limits, their failures.
/// All of it holds until end_check().
#pragma once

#include "trace/kernel/run.hpp"
#include "trace/recorder.hpp"

namespace workbook::trace {

/// Given a command, the nanoseconds from its START to its END: less than ten seconds, and the same
/// whenever it is asked.
using Durations = std::function<cl_ulong(const Command&)>;

/// From now on, played_time() follows `durations`.
void play_durations(Durations durations);
/// Empty unless the check plays any.
const Durations& played_durations();

struct PlayedKernel {
  /// CL_KERNEL_WORK_GROUP_SIZE, unless the device's limit is lower. A larger group is a finding.
  std::size_t group_items = ~std::size_t{0};
  cl_int launch_code = CL_SUCCESS;  ///< Any other code makes each launch fail with it.
};

void play_kernel(cl_kernel kernel, PlayedKernel played);
PlayedKernel played_kernel(cl_kernel kernel);

/// How the launches that are traced run.
void play_schedule(Schedule schedule);
const Schedule& played_schedule();

/// Kernels run as they are written, because they use `feature`, which cannot be traced. The verdict
/// lists what goes unchecked.
void leave_untraced(const std::string& feature);
bool left_untraced();

void forget_script();

}  // namespace workbook::trace
