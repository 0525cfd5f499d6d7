#include <fmt/format.h>

#include <algorithm>

#include "cli/display.hpp"
#include "show/capture.hpp"
#include "show/commands.hpp"
#include "show/oclgrind.hpp"

namespace workbook {
namespace {

constexpr const char* kKernelCommands =
    "  next, step     run one line               print NAME     show a variable\n"
    "  break LINE     stop there                 print NAME[3]  show an element\n"
    "  continue       run to a stop or a fault   workitem X Y   change work-item\n"
    "  list           show the code              quit\n"
    "A new work-item starts at the top: `break LINE` and `continue` take it further.\n";

constexpr const char* kHostCommands =
    "  next, step     run one line               p NAME         show a variable\n"
    "  b LINE         stop there                 bt             show the calls\n"
    "  continue       run to a stop or a crash   quit\n";

bool is_installed(const std::string& program) {
  try {
    return run({.command = {program, "--version"}}).succeeded();
  } catch (const std::runtime_error&) {
    return false;
  }
}

std::string choose_debugger(const Call& call, const Exercise& exercise, const Verdict& verdict) {
  if (!call.debugger.empty()) return call.debugger;
  const bool in_kernel =
      !verdict.findings.empty() && verdict.findings.front().file.ends_with(".cl");
  if (in_kernel || !exercise.has_host_code()) return "oclgrind";
  return !is_installed("gdb") && is_installed("lldb") ? "lldb" : "gdb";
}

Job under_oclgrind(Job job, const fs::path& driver) {
  for (const auto& [name, value] : oclgrind_environment(driver, job.folder))
    job.environment[name] = value;
  job.environment["OCLGRIND_MAX_ERRORS"] = "3";
  for (const char* name : {setting::kAsWritten, setting::kUnoptimised, setting::kKernelDebugger,
                           "OCLGRIND_INTERACTIVE"})
    job.environment[name] = "1";
  return job;
}

// The earlier cases call the answer too, so the stop inside it is set only once this one begins.
Job under_host_debugger(Job job, const std::string& debugger, const std::string& file) {
  const std::vector<std::string> for_gdb = {"set confirm off",
                                            "set print thread-events off",
                                            "set print elements 20",
                                            "tbreak workbook_debugged_call",
                                            "run",
                                            "pipe rbreak " + file + ":. | cat >/dev/null",
                                            "continue",
                                            "delete"};
  const std::vector<std::string> for_lldb = {
      "tbreak workbook_debugged_call", "run",
      "breakpoint set --one-shot true --source-pattern-regexp . --file " + file, "continue"};
  const bool gdb = debugger == "gdb";
  std::vector<std::string> start = {debugger, gdb ? "--quiet" : "--source-quietly"};
  for (const std::string& command : gdb ? for_gdb : for_lldb)
    start.insert(start.end(), {gdb ? "-ex" : "-o", command});
  start.emplace_back(gdb ? "--args" : "--");
  job.command.insert(job.command.begin(), start.begin(), start.end());
  return job;
}

}  // namespace

int debug_answer(Engine& engine, const Call& call) {
  const Request request = one_request(engine, call);
  const Exercise& exercise = *request.exercise;
  if (exercise.program)
    throw UsageError(exercise.id +
                     " is a whole program. Build it with -g, and start gdb yourself.");
  const Verdict verdict = verdict_for(engine, request, call);
  if (verdict.status == Status::error) throw std::runtime_error(verdict.findings.front().message);
  const std::string debugger = choose_debugger(call, exercise, verdict);
  const bool kernel = debugger == "oclgrind";
  Capture capture(engine, request, call.options);
  const fs::path oclgrind = kernel ? find_oclgrind(engine.installation()) : "";
  if (kernel && oclgrind.empty()) {
    throw std::runtime_error(
        "a kernel is debugged in Oclgrind, which this system does not have\n"
        "`workbook show` draws each work-item's accesses, and `workbook run` shows what printf "
        "prints.");
  }
  if (!kernel && !exercise.has_host_code())
    throw UsageError(exercise.id + " has no host code. Leave out --with.");
  if (!kernel && !is_installed(debugger)) throw std::runtime_error(debugger + " is not installed.");

  const Display display;
  std::vector<CaseRecord> records = capture.record_cases(Cases::small_traced);
  fmt::print("{}", display.verdict(request, verdict, false));
  if (capture.obstacle()) {
    fmt::print("It cannot run yet, so there is nothing to step through.\n");
    return kExitFailed;
  }
  std::optional<CaseRecord> failing;
  if (!verdict.findings.empty()) failing = capture.record_of(verdict.findings.front(), records);
  if (failing && kernel && failing->items == 0) failing.reset();
  if (kernel) std::erase_if(records, [](const CaseRecord& record) { return record.items == 0; });
  if (records.empty())
    throw UsageError(
        fmt::format("no kernel of {} runs, so there is none to step through", exercise.id));
  const CaseRecord record = failing ? *failing : best_first(records, exercise).front();

  if (!failing && !verdict.findings.empty())
    fmt::print("That case cannot be stepped through here, so this is another.\n");
  fmt::print("{}\n\n{}\n",
             display.bold(printable(fmt::format("In {}: {}", debugger,
                                                record.name.empty() ? record.check : record.name))),
             kernel ? kKernelCommands : kHostCommands);
  const Job job = capture.replay(record);
  run_in_terminal(kernel ? under_oclgrind(job, oclgrind)
                         : under_host_debugger(job, debugger, exercise.id + ".cpp"));
  return 0;
}

}  // namespace workbook
