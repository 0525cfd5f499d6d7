#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "author/commands.hpp"
#include "cli/exit_code.hpp"
#include "engine/building.hpp"
#include "engine/process.hpp"
#include "os/os.hpp"

namespace workbook {

int run_tests(const Installation& installation, TestCall call) {
  if (installation.build.empty()) throw UsageError("the project's tests run only in a checkout");
  if (!fs::exists(installation.course / "solutions"))
    throw UsageError(
        "the project's tests need the solutions, and this copy has none. `workbook check` checks "
        "your answers.");
  if (installation.conda.empty()) build_teaching_program(installation);
  build_targets(installation, {"all"});
  const bool adds_slow = call.slow || call.all;
  if (adds_slow && !os::kWindows) build_targets(installation, {"benchmarks"});
  const CompileServer server(installation, run);
  Job job{.command = {installation.ctest, "--output-on-failure", "--no-tests=error", "--parallel",
                      std::to_string(std::max(1U, std::thread::hardware_concurrency()))},
          .folder = installation.build,
          .environment = {{kOwnExercises, ""}, {setting::kCompileServer, server.socket()}},
          .on_output = [](std::string_view text) {
            fmt::print("{}", text);
            std::fflush(stdout);
          }};
  // The slow tests belong to a CTest configuration, so that plain ctest leaves them out too. An
  // exercise's known answers include its solution.
  if (adds_slow) {
    job.command.insert(job.command.end(),
                       {"-C", "All", "--label-exclude", call.all ? "^solution$" : "^mistakes$"});
  }
  return run(job).succeeded() ? 0 : kExitFailed;
}

}  // namespace workbook
