/// \file
/// Repeats a launch from the same start, with its work-items in other orders.
#pragma once

#include <functional>

#include "trace/intercept/launches.hpp"

namespace workbook::trace {

/// A kernel of the answer, rewritten and with its arguments set.
struct RepeatableLaunch {
  Api& driver;
  cl_command_queue queue;
  const Object& kernel;
  std::function<Trace(const LaunchPlan&)> run;
  std::function<void(ReportEntry)> report;
};

/// Runs the launch, and returns its trace. If another order of its work-items can matter, it also
/// reports a mistake that the launch makes only in such an order, or a result that differs there.
/// The buffers are left as the plan's own order leaves them.
Trace run_in_every_order(const RepeatableLaunch& launch, const LaunchPlan& plan);

}  // namespace workbook::trace
