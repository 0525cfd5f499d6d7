/// \file
/// The state of a check process: its settings, its report, and the check that is running.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "os/files.hpp"
#include "verdict/report.hpp"

namespace workbook::check {

/// What a check executable does unless the environment says otherwise.
struct Defaults {
  const char* answers = "";  ///< The folder with the answer's `.cl` file.
  const char* given = "";    ///< tests/checks
  const char* filter = "*";
};

/// The `main` of every check executable.
int run_checks(int argc, char** argv, const Defaults& defaults);

fs::path answers_folder();
/// The library that check/relay.hpp loads.
fs::path relay_file();
fs::path given_file(const std::string& path);
/// Whether this run goes without detectors, to show what they add.
bool plain_run();
/// Empty if kernels are to run as they are written.
std::string clang_for_tracing();
/// Whether this run takes no notice of the kind. A plain run sees only what its user would.
bool overlooks(Kind kind);
/// Whether the check goes on after this finding, as in the run that gives the score.
bool tolerates(const Finding& finding);
/// Whether `workbook debug` runs this process, and whether the case that it is after has come.
bool debugged();
bool in_debugged_case();
bool in_kernel_debugger();
/// True once in each check.
bool is_first_use_of_a_trace();
std::uint32_t random_bits();

void report(ReportEntry entry);
/// Reports a finding about the current case, and fails the check.
void report_finding(Finding finding);
/// Until the check ends, `reword` may put each finding into the exercise's own terms.
void reword_findings(std::function<void(Finding&)> reword);
/// Ends the check if it has failed.
void stop_if_failed();
[[noreturn]] void leave_check();

/// Names the current case in findings: "input 5×2".
void begin_case(std::string description);
/// Adds to that name, or replaces an earlier addition: "groups of 4×4".
void refine_case(std::string detail);
/// Adds to it what the answer has learnt of the device.
void describe_device(std::string device);

/// Finds the device and starts the recorder, once. Ends the check if there is no device.
void start_device();

}  // namespace workbook::check
