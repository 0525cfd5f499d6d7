/// \file
/// The unlike devices that host code meets. The first case of a check has the usual one, and after
/// each case that has called the answer, the next has another. A finding's case says what the answer
/// has learnt of that device. A check needs nothing from here unless it has to limit that variety.
#pragma once

#include <cstddef>

#include "trace/strict/traits.hpp"

namespace workbook::check {

/// From now until the check ends, all cases have this device.
void keep_device(trace::DeviceTraits traits = {});

/// Until the check ends, no device or kernel states a limit below 256. This is for a task that
/// prescribes the size of the groups, so that the answer could not follow a lower one.
void leave_out_small_devices();

/// Whether a callback has run inside clSetEventCallback in this case. The host then knows that its
/// command has finished, though it has not waited.
bool called_back_at_once();

namespace detail {

void reset_devices();
void choose_device_for_case(bool is_large);
void note_call_on_device();

}  // namespace detail

}  // namespace workbook::check
