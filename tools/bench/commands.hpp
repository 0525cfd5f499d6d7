/// \file
/// `workbook bench`.
#pragma once

#include "bench/timing.hpp"
#include "cli/exit_code.hpp"
#include "cli/requests.hpp"

namespace workbook {

/// Returns the exit code.
int bench_answers(Engine& engine, const Call& call, const TimingCall& timing);

}  // namespace workbook
