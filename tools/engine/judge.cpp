#include "engine/judge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/building.hpp"
#include "engine/check_run.hpp"
#include "engine/machine.hpp"
#include "engine/source_lines.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kShownOutput = 2000;
constexpr double kMoreTimeForTracing = 4;

bool is_cause(const Finding& finding) {
  return !comes_before(Kind::data_race, finding.kind) && finding.kind != Kind::machine;
}

bool has_broken_off_in_kernel(const CheckRun& trial) {
  return std::any_of(trial.checks.begin(), trial.checks.end(),
                     [](const auto& named) { return named.second.ended_in_kernel; });
}

// PoCL's compiler prints "1 error generated." among the answer's own output.
std::string without_compiler_tally(std::string_view output) {
  std::string kept;
  for (const std::string_view line : lines_of(output)) {
    const bool tally =
        line.ends_with(" generated.") && (contains(line, " error") || contains(line, " warning"));
    if (!tally) kept += fmt::format("{}\n", line);
  }
  return kept;
}

class Examination {
 public:
  Examination(const Case& answer, Verdict& verdict) : case_(answer), verdict_(verdict) {
    for (const CheckResult& check : verdict.checks) names_.push_back(check.name);
  }

  void run() {
    for (const auto& [name, bytes] : case_.files) write_file(scratch_.path() / name, bytes);
    program_ = build_program(case_.installation, case_.exercise, scratch_.path(), case_.options);
    verdict_.status = Status::failed;
    if (program_.error) return verdict_.findings.push_back(*program_.error);
    if (!program_.warning.empty()) verdict_.notes.push_back(program_.warning);

    Options on_usual_device = case_.options;
    if (!case_.options.plain) on_usual_device.device.clear();
    const bool has_chosen_device = on_usual_device.device != case_.options.device;
    if (has_chosen_device)
      verdict_.device = test_machine(case_.installation, case_.options, MachineTest::finds_device);

    try_with({{setting::kDevice, on_usual_device.device}});
    // A traced kernel is slow on a GPU.
    if (has_chosen_device && !run_.missing_feature.empty()) try_with({{setting::kSmallCases, "1"}});
    if (!has_chosen_device) verdict_.device = run_.device;
    if (run_.missing_feature.empty() && !all_passed()) rule_out_the_machine(on_usual_device);
    if (has_broken_off_in_kernel(run_) && !case_.options.plain) rule_out_the_tracer();
    unchecked_.merge(run_.unchecked);
    if (has_chosen_device && all_passed()) try_as_written();
    if (!run_.missing_feature.empty()) return skip("the device lacks " + run_.missing_feature);
    conclude();
  }

 private:
  // With `changes` on top of those of the latest trial.
  [[nodiscard]] CheckRun run_checks(std::vector<std::string> checks, Environment changes,
                                    const Limits& limits) const {
    changes.insert(changes_.begin(), changes_.end());
    changes.merge(device_environment(case_.installation, case_.options, scratch_.path()));
    return execute_checks({.program = program_.path,
                           .report = scratch_.path() / "device.report",
                           .suite = case_.exercise.suite(),
                           .checks = std::move(checks),
                           .environment = std::move(changes),
                           .limits = limits,
                           .runner = case_.options.runner});
  }

  // The verdict will follow from this trial.
  void try_with(Environment changes, double time_factor = 1) {
    changes_ = std::move(changes);
    Limits limits = case_.options.limits;
    limits.cpu_seconds *= time_factor;
    run_ = run_checks(names_, {}, limits);
  }

  [[nodiscard]] bool all_passed() const {
    return std::all_of(names_.begin(), names_.end(),
                       [&](const std::string& name) { return run_.passed(name); });
  }

  // A failure counts only on a machine that is known to run kernels, or if the compiler has got as
  // far as a line of the answer.
  void rule_out_the_machine(const Options& options) const {
    for (const auto& [name, check] : run_.checks) {
      for (const Finding& finding : check.findings) {
        if (finding.kind == Kind::build_error && finding.line > 0) return;
      }
    }
    if (!run_.ran_a_kernel) test_machine(case_.installation, options, MachineTest::runs_kernel);
  }

  // Tracing costs time and memory. If the kernel gets to its end as it is written, the answer is not
  // to blame, and the detectors get the small cases alone, and more time.
  void rule_out_the_tracer() {
    if (is_cause(first_cause().second)) return;
    Environment traced = changes_;
    Environment as_written = changes_;
    as_written[setting::kAsWritten] = traced[setting::kSmallCases] = "1";
    try_with(as_written);
    if (has_broken_off_in_kernel(run_)) return;
    const CheckRun whole = run_;
    const bool is_right = all_passed();
    try_with(traced, kMoreTimeForTracing);
    if (has_broken_off_in_kernel(run_)) {
      throw std::runtime_error(
          fmt::format("the workbook cannot check this kernel: it runs, but not when it is traced\n"
                      "That says nothing about your answer. Traced, {}",
                      lines_of(first_cause().second.message).front()));
    }
    unchecked_.insert("the large cases, but for their results (this kernel is too slow to trace)");
    if (is_right || !all_passed()) return;
    run_ = whole;
    changes_ = as_written;
  }

  // The detectors have found nothing, and the device that the user has chosen runs the answer itself.
  // A driver's fault must not cost a pass, and some are in its optimiser.
  void try_as_written() {
    try_with({{setting::kAsWritten, "1"}});
    if (all_passed() || !case_.exercise.has_kernel() || !run_.missing_feature.empty()) return;
    const CheckRun optimised = run_;
    try_with({{setting::kAsWritten, "1"}, {setting::kUnoptimised, "1"}});
    if (all_passed()) {
      verdict_.notes.emplace_back(
          "the driver's optimiser gets this kernel wrong; the detectors find it right, and so does "
          "the driver under -cl-opt-disable");
    } else {
      run_ = optimised;
      changes_.erase(setting::kUnoptimised);
    }
  }

  // The earliest check's finding of the lowest rank.
  [[nodiscard]] std::pair<std::string, Finding> first_cause() const {
    std::optional<std::pair<std::string, Finding>> best;
    for (const std::string& name : names_) {
      if (!run_.checks.contains(name)) continue;
      for (const Finding& finding : run_.checks.at(name).findings) {
        if (!best || comes_before(finding.kind, best->second.kind)) best = {name, finding};
      }
    }
    if (!best) throw std::runtime_error("a check failed without saying why");
    return *best;
  }

  // Reading memory too early leaves no trace but a wrong value. It is named as the cause only if
  // the check passes once the recorder lets the answer get away with it.
  void test_theories(const std::string& name, Finding& finding) const {
    if (is_cause(finding) || finding.kind == Kind::timeout || !run_.checks.contains(name)) return;
    const std::vector<Finding>& theories = run_.checks.at(name).theories;
    std::set<Kind> tried;
    for (auto theory = theories.rbegin(); theory != theories.rend(); ++theory) {
      if (!tried.insert(theory->kind).second) continue;
      const Environment forgiving{{setting::kIgnoreKind, std::string(name_of(theory->kind))}};
      if (!run_checks({name}, forgiving, case_.options.limits).passed(name)) continue;
      finding = *theory;
      // Of several transfers, the trial does not tell which is the culprit.
      Finding first = *std::find_if(theories.begin(), theories.end(), [&](const Finding& other) {
        return other.message == finding.message;
      });
      locate(first, case_.installation, case_.exercise, program_, case_.options.runner);
      locate(finding, case_.installation, case_.exercise, program_, case_.options.runner);
      if (first.line != finding.line) finding.line = 0;
      return;
    }
  }

  void conclude() {
    verdict_.unchecked.assign(unchecked_.begin(), unchecked_.end());
    verdict_.notes.insert(verdict_.notes.end(), run_.notes.begin(), run_.notes.end());
    for (CheckResult& check : verdict_.checks)
      check.right_output = check.passed = run_.passed(check.name);
    verdict_.output = shorten(without_compiler_tally(run_.output), kShownOutput);
    if (verdict_.points() == verdict_.max_points()) {
      verdict_.status = Status::passed;
      return;
    }
    auto [name, finding] = first_cause();
    if (finding.kind == Kind::machine) throw std::runtime_error(finding.message);
    // These do not depend on the case that happened to be running.
    if (stage_of(finding.kind) == Stage::build || finding.kind == Kind::leak)
      finding.input.clear(), finding.seed.reset();
    test_theories(name, finding);
    finding.check = name;
    locate(finding, case_.installation, case_.exercise, program_, case_.options.runner);
    if (finding.file.empty() && case_.exercise.files.size() == 1)
      finding.file = case_.exercise.files.front();
    verdict_.findings.push_back(std::move(finding));
  }

  void skip(std::string why) {
    verdict_.status = Status::skipped;
    verdict_.checks = case_.exercise.checks;
    verdict_.notes.push_back(std::move(why));
  }

  const Case& case_;
  Verdict& verdict_;
  std::vector<std::string> names_;
  ScratchFolder scratch_;
  Program program_;
  CheckRun run_;
  Environment changes_;  // Those that it was run with.
  std::set<std::string> unchecked_;
};

}  // namespace

void examine(const Case& answer, Verdict& verdict) {
  Examination(answer, verdict).run();
}

}  // namespace workbook
