/// \file
/// A budget for divergence: for the lanes of a warp that wait while others access memory.
///
/// Warps and requests are those of trace/kernel/traffic.hpp. In each request, a lane is *busy* if it
/// takes part, and otherwise *idle*, also if its work-item has returned or its group has too few
/// work-items for it. Arithmetic is not in the trace. So the work that diverges must consist of
/// accesses that no answer can leave out, such as loads that each depend on the one before.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <optional>

#include "check/launch.hpp"

namespace workbook::check {

/// Sums over all requests of a launch.
struct Lanes {
  std::size_t idle = 0;
  std::size_t busy = 0;
};

/// The finding for a launch that has more lanes of either sort than `most`. It names the line that
/// has most of them.
std::optional<Finding> find_wasted_lanes(const trace::Trace& trace, Lanes most);

/// Whether the launch has no more idle and no more busy lanes than `most`. The second limit stops an
/// answer that gives the idle lanes useless accesses, so the two together must be below the sum for
/// a kernel that diverges. It holds where there is no whole trace, as trace_for() says.
testing::AssertionResult within_lane_budget(const Launched& launched, Lanes most);

}  // namespace workbook::check
