#include <fmt/format.h>

#include <algorithm>

#include "cli/browser.hpp"
#include "cli/display.hpp"
#include "cli/exit_code.hpp"
#include "sanitize/commands.hpp"
#include "sanitize/report_text.hpp"
#include "show/program_page.hpp"
#include "verdict/wording/program.hpp"

namespace workbook {
namespace {

// The program may run for hours, so this is found out first. An earlier report must not pass for
// this run's.
void start_report(const fs::path& file) {
  std::error_code absent;
  if (fs::is_regular_file(file, absent) && fs::file_size(file) > 0 && !is_report(read_file(file)) &&
      file.extension() != ".json")
    throw UsageError(fmt::format("{} exists, and is no report. Name another file.", to_text(file)));
  write_file(file, "");
}

}  // namespace

int sanitize_program(const Installation& installation, const SanitizeCall& call) {
  std::vector<Suppression> suppressions;
  if (!call.suppressions.empty())
    suppressions = parse_suppressions(read_file(to_path(call.suppressions)), call.suppressions);
  build_layer(installation);
  LayerOptions options = call.layer;
  if (!options.device.empty() || options.strict)
    options.device =
        test_machine(installation, {.device = options.device}, MachineTest::finds_device);
  if (!call.report.empty()) start_report(to_path(call.report));

  const ScratchFolder folder;
  Job job{.command = call.command,
          .environment = layer_environment(installation, options, folder.path())};
  job.passes_on_signals = true;
  const int status = run_in_terminal(job);

  const LayerLogs logs(installation, folder.path());
  ProgramReport report = logs.report(status != 0, suppressions);
  if (options.host_only && !report.kernels.empty())
    report.unchecked.insert(unchecked_text(Gap::no_kernels));
  if (!call.report.empty()) write_file(to_path(call.report), report_json(report, status));
  fmt::print(stderr, "{}", report_text(report, status));
  if (options.page && report.made_calls) {
    const fs::path page = write_program_page(installation, call.command.front(), logs, report);
    fmt::print(stderr, "{}\n", open_page(page));
  }
  if (std::any_of(report.findings.begin(), report.findings.end(),
                  [](const ProgramFinding& one) { return one.is_error; }))
    return kExitFailed;
  return report.faults.empty() ? status : kExitError;
}

}  // namespace workbook
