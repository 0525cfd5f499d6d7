/// \file
/// The two layers that concern a launch as it runs. Both use the driver itself for their own work,
/// since that is none of the program's.
#pragma once

#include "trace/intercept/tracker.hpp"
#include "trace/kernel/run.hpp"
#include "trace/recorder.hpp"

namespace workbook::trace {

struct TracerOptions {
  bool enabled = false;
  Schedule schedule{};
};

/// Runs each launch as its rewritten kernel. It needs the strict device's immediate execution.
void add_kernel_tracer(LayerStack& stack, Api& driver, const RecorderSettings& settings,
                       const BuildOptions& build, const TracerOptions& options);
/// Reports when each launch starts and ends, and shows it to RecorderSettings::after_launch.
void add_launch_log(LayerStack& stack, Api& driver, const RecorderSettings& settings);

/// A driver's object that only the recorder knows of.
template <typename Handle>
auto owned(Api& driver, Handle handle, void (Api::*release)(Handle)) {
  return std::shared_ptr<std::remove_pointer_t<Handle>>(
      handle, [&driver, release](Handle own) { status_of([&] { (driver.*release)(own); }); });
}

/// A launch's own queue may be held up by a user event.
std::shared_ptr<std::remove_pointer_t<cl_command_queue>> private_queue(Api& driver,
                                                                       cl_context context,
                                                                       cl_device_id device);

}  // namespace workbook::trace
