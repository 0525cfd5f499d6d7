/// \file
/// What a check has commands and kernels pretend: how long they take, their limits, their failures.
/// All of it holds until end_check().
#pragma once

#include "trace/kernel/run.hpp"
#include "trace/recorder.hpp"
#include "trace/strict/traits.hpp"

namespace workbook::trace {

/// From now on, played_time() follows `durations`.
void play_durations(Durations durations);
void play_kernel(cl_kernel kernel, PlayedKernel played);
void play_traits(DeviceTraits traits);
/// How the launches that are traced run.
void play_schedule(Schedule schedule);

/// Kernels run as they are written, because they use `feature`, which cannot be traced. The verdict
/// lists what goes unchecked.
void leave_untraced(const std::string& feature);

}  // namespace workbook::trace
