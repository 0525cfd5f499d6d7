#include "engine/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <mutex>

#include "engine/check_run.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::string cache_fix(const Installation& installation) {
  return fmt::format("PoCL must be able to write to {}; POCL_CACHE_DIR moves that folder.",
                     kernel_cache(installation));
}

std::string broken_driver_fix(const Installation& installation, const std::string& log) {
  if (contains(log, "unknown target CPU"))
    return "This PoCL is older than your processor. Upgrade your system, or in a clone of the "
           "workbook take a newer one from conda-forge:\n    WORKBOOK_SETUP=conda ./workbook";
  if (contains(log, "library 'System' not found") || contains(log, "not found for -lSystem"))
    return "PoCL links each kernel against Apple's SDK, which this installs:\n"
           "    xcode-select --install";
  return cache_fix(installation) + " If it can, the driver is damaged. " +
         install_fix(installation, "pocl-opencl-icd");
}

}  // namespace

fs::path vendors_place(const Installation& installation) {
  const std::string chosen = os::environment("OCL_ICD_VENDORS");
  if (!chosen.empty()) return to_path(chosen);
  return (installation.conda.empty() ? "/" : installation.conda) / "etc/OpenCL/vendors";
}

std::vector<fs::path> driver_files(const Installation& installation) {
  if (os::kWindows) return {};  // Its loader reads no such files.
  const fs::path place = vendors_place(installation);
  if (place.extension() == ".icd" && fs::is_regular_file(place)) return {place};
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(place, absent)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string install_fix(const Installation& installation, std::string_view packages) {
  if (!installation.conda.empty()) {
    return fmt::format(
        "To install it anew, delete this folder and start the workbook again:\n    {}",
        to_text(installation.conda));
  }
  if (!fs::exists("/usr/bin/apt-get")) return "docs/student/setup-linux.md says what to install.";
  return fmt::format("To install it:\n    sudo apt-get install --reinstall {}", packages);
}

std::string set_command(std::string_view name, std::string_view value) {
  if (!os::kWindows) return fmt::format("export {}={}", name, value);
  return fmt::format("set {0}={1}\nor, in PowerShell:\n    $env:{0} = '{1}'", name, value);
}

std::string no_driver_fix(const Installation& installation) {
  if (os::kWindows) {
    const std::string files = os::environment("OCL_ICD_FILENAMES");
    if (files.empty())
      return "No driver is named. Start the workbook by workbook.cmd, which names PoCL.";
    return fmt::format("OCL_ICD_FILENAMES names {}, which offers no device. {}", files,
                       install_fix(installation, ""));
  }
  const std::string vendors = os::environment("OCL_ICD_VENDORS");
  if (!vendors.empty()) {
    return fmt::format(
        "OCL_ICD_VENDORS is set, so drivers are looked for only in {}. Unset it, or "
        "name a folder that has a driver's .icd file.",
        vendors);
  }
  return "PoCL, which runs OpenCL on any CPU, is missing. " +
         install_fix(installation, "pocl-opencl-icd");
}

bool changes_pocl(std::string_view variable) {
  // These say where its parts are, how it compiles, which devices it has, and what it prints.
  constexpr std::array kNeeded = {"POCL_CACHE_DIR",      "POCL_PATH_",   "POCL_ARGS_",
                                  "POCL_BUILDING",       "POCL_DEVICES", "POCL_LLVM_CPU_NAME",
                                  "POCL_KERNELLIB_NAME", "POCL_DEBUG",   "POCL_EXTRA_BUILD_FLAGS"};
  return variable.starts_with("POCL_") &&
         std::none_of(kNeeded.begin(), kNeeded.end(),
                      [&](const char* start) { return variable.starts_with(start); });
}

void require_room_for_checks(const fs::path& folder) {
  constexpr std::uintmax_t kLeastBytes = 64 << 20;
  std::error_code absent;
  if (fs::space(folder, absent).available >= kLeastBytes || absent) return;
  throw std::runtime_error(fmt::format(
      "the disk with {} is full\nThis says nothing about your answer. Free at least {} MiB there, "
      "and check again.",
      to_text(folder), kLeastBytes >> 20));
}

Environment device_environment(const Installation& installation, const Options& options,
                               const fs::path& folder) {
  return {
      {setting::kAnswers, to_text(folder)},
      {setting::kGiven, to_text(installation.course / "tests" / "checks")},
      {setting::kOwnGiven, installation.own_exercises.empty()
                               ? ""
                               : to_text(installation.own_exercises / "tests" / "checks")},
      {setting::kParts, to_text(installation.parts)},
      {setting::kSeed, ""},
      {setting::kLenient, ""},
      {setting::kCompileServer, options.compile_server},
      {setting::kDevice, options.device},
      {setting::kPlain, options.plain ? "1" : ""},
      {setting::kClang, to_text(installation.clang)},
      {setting::kAsWritten, ""},
      {setting::kIgnoreKind, ""},
      {setting::kRunOrder, ""},
      {setting::kUnoptimised, ""},
      {setting::kCaseRecords, ""},
      {setting::kDebugged, ""},
      {setting::kKernelDebugger, ""},
      {setting::kSmallCases, ""},
      {"POCL_CACHE_DIR", kernel_cache(installation)},
      // One build then serves every group size.
      {"POCL_WORK_GROUP_SPECIALIZATION", "0"},
      // The limits on time and memory then mean the same on every machine.
      {"POCL_MAX_PTHREAD_COUNT", "2"},
      {"POCL_CPU_MAX_CU_COUNT", "2"},
      {"OPENBLAS_NUM_THREADS", "1"},  // OpenCV loads it, and it starts a thread for each core.
      // PoCL's own handler would step over a host's division by zero.
      {"POCL_SIGFPE_HANDLER", "0"},
  };
}

std::string test_machine(const Installation& installation, const Options& options,
                         MachineTest test) {
  const ScratchFolder scratch;
  const std::string check = test == MachineTest::finds_device  ? "HasADevice"
                            : test == MachineTest::runs_kernel ? "BuildsAndRunsAKernel"
                                                               : "RunsAKnownRace";
  Environment environment = device_environment(installation, options, scratch.path());
  if (test == MachineTest::runs_kernel) environment[setting::kAsWritten] = "1";
  if (test == MachineTest::finds_race)
    environment["POCL_CACHE_DIR"] = to_text(scratch.path() / "kernels");
  environment[setting::kCompileServer] = "";
  const CheckRun check_run = execute_checks(
      {.program = installation.parts / ("workbook_probe" + installation.program_suffix),
       .report = scratch.path() / "report",
       .suite = "Machine",
       .checks = {check},
       .environment = environment,
       .limits = options.limits,
       .runner = options.runner});
  const std::vector<Finding>& findings = check_run.checks.at(check).findings;
  const std::string cause = findings.empty() ? "" : findings.front().message;
  if (test == MachineTest::finds_race) {
    if (!findings.empty() && findings.front().kind == Kind::data_race) return check_run.device;
    throw std::runtime_error(fmt::format(
        "a known race is not found, so no verdict can be trusted\n{}\nThe detectors use {}, which "
        "must be clang 14 or later. {}",
        cause.empty() ? "The kernel passed." : lines_of(cause).front(), to_text(installation.clang),
        install_fix(installation, "clang")));
  }
  if (check_run.passed(check)) return check_run.device;
  if (check_run.device.empty() && !findings.empty()) {
    if (findings.front().kind == Kind::wrong_argument) throw std::runtime_error(cause);  // --device
    throw std::runtime_error(
        fmt::format("{}\n{}\n{}", cause, no_driver_fix(installation), cache_fix(installation)));
  }
  const std::string log = cause + "\n" + check_run.output;
  throw std::runtime_error(
      fmt::format("the OpenCL driver cannot build and run a kernel that is known to be right\n"
                  "This says nothing about your answer. {}\nThe driver said: {}",
                  broken_driver_fix(installation, log), shorten(trim(log), 600)));
}

void require_working_driver(const Installation& installation, const Options& options) {
  using Clock = std::chrono::steady_clock;
  static std::mutex testing;
  static std::map<std::string, Clock::time_point> trusted_until;
  const std::lock_guard lock(testing);
  if (Clock::now() < trusted_until[options.device]) return;
  test_machine(installation, options, MachineTest::runs_kernel);
  trusted_until[options.device] = Clock::now() + std::chrono::minutes(1);
}

}  // namespace workbook
