#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "engine/machine.hpp"
#include "engine/progress.hpp"
#include "learn/commands.hpp"
#include "show/small_example.hpp"

namespace workbook {
namespace {

bool any_is(const std::vector<Verdict>& verdicts, Status status) {
  return std::any_of(verdicts.begin(), verdicts.end(),
                     [&](const Verdict& verdict) { return verdict.status == status; });
}

// Where nothing ran on the device, it still has to be named, and a wrong --device noticed.
void name_device(const Engine& engine, const Options& options, Results& results) {
  for (const Verdict& verdict : results.verdicts) {
    if (!verdict.device.empty()) results.device = verdict.device;
  }
  if (!results.device.empty() || any_is(results.verdicts, Status::error)) return;
  try {
    results.device = test_machine(engine.installation(), options, MachineTest::finds_device);
  } catch (const std::runtime_error& error) {
    for (Verdict& verdict : results.verdicts) {
      verdict.status = Status::error;
      verdict.findings = {{Kind::machine, error.what()}};
    }
    fmt::print(stderr, "workbook: {}\n", pasteable(error.what()));
  }
}

std::string next_commands(const Exercise& exercise, const Verdict& verdict) {
  if (verdict.status == Status::error) return launcher() + " doctor";
  return fmt::format(
      "{0} hint {1} · {0} show {1}{2}", launcher(), verdict.id,
      worth_debugging(exercise, verdict) ? " · " + launcher() + " debug " + verdict.id : "");
}

}  // namespace

int check_answers(Engine& engine, const Call& call) {
  const std::vector<Request> requests = requests_for(engine.course(), call);
  const bool alone = requests.size() == 1;
  Options options = call.options;
  options.run_skeletons = alone;

  const Display display;
  std::string last_fault;
  Results results{.seed = options.seed};
  results.verdicts =
      engine.judge_all(requests, options, [&](const Request& request, const Verdict& verdict) {
        if (call.counts_as_progress()) remember(engine, request, verdict);
        if (call.json) return;
        // A fault of the machine's is the same for every exercise, and is told once.
        const std::string fault =
            verdict.status == Status::error ? verdict.findings.front().message : "";
        const bool told = !fault.empty() && std::exchange(last_fault, fault) == fault;
        fmt::print("{}",
                   told ? display.headline(verdict) : display.verdict(request, verdict, alone));
        std::fflush(stdout);
      });
  name_device(engine, options, results);

  if (call.json) {
    fmt::print("{}\n", to_json(results));
  } else if (!alone) {
    fmt::print("\n{}", display.progress(results.verdicts));
  } else if (const Verdict& only = results.verdicts.front();
             call.answers.empty() && is_open(only)) {
    fmt::print("  {}\n", display.faint(next_commands(*requests.front().exercise, only)));
  } else if (call.answers.empty() && only.status == Status::passed) {
    fmt::print("{}", made_by(engine, requests.front(), options, display));
  }
  if (any_is(results.verdicts, Status::error)) return kExitError;
  return any_is(results.verdicts, Status::failed) || any_is(results.verdicts, Status::not_started)
             ? kExitFailed
             : 0;
}

}  // namespace workbook
