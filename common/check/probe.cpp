// Proves the machine: if these fail, no failure on it says anything about an answer.
#include <chrono>

#include "check/check.hpp"

namespace workbook::check {
namespace {

using Machine = Check;

TEST_F(Machine, HasADevice) {
  EXPECT_TRUE(that(device().getInfo<CL_DEVICE_AVAILABLE>() != CL_FALSE, Kind::machine,
                   "the device is not available"));
}

TEST_F(Machine, BuildsAndRunsAKernel) {
  // A kernel that no cache can hold, so that the compiler is tried too.
  const auto number =
      static_cast<int>(std::chrono::system_clock::now().time_since_epoch().count() % 1'000'003);
  cl::Program program(context(), given_source("probe.cl"));
  try {
    program.build(fmt::format("-DNUMBER={}", number).c_str());
  } catch (const cl::BuildError&) {
    stop({Kind::machine, program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device())});
  }
  const Launched run = launch({program, "probe"}, {{2}, {2}}, {output<int>("out", {2})});
  EXPECT_TRUE(same_grid(run.result<int>("out"), Grid<int>({2}, {number, number + 1})));
}

// It must fail.
TEST_F(Machine, RunsAKnownRace) {
  launch(given_kernel("race.cl", "race"), {{2}, {2}}, {output<int>("out", {2})});
}

}  // namespace
}  // namespace workbook::check
