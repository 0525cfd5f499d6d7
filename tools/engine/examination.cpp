#include "engine/examination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "engine/building.hpp"
#include "engine/machine.hpp"
#include "engine/source_lines.hpp"
#include "engine/trial.hpp"
#include "verdict/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kShownOutput = 2000;

bool is_cause(const Finding& finding) {
  return rank_of(finding.kind) <= rank_of(Kind::data_race) && finding.kind != Kind::machine;
}

bool has_finding(const CheckOutcome& check, Kind kind) {
  return std::any_of(check.findings.begin(), check.findings.end(),
                     [&](const Finding& finding) { return finding.kind == kind; });
}

bool has_only_wrong_values(const Trial& trial) {
  return std::all_of(trial.checks.begin(), trial.checks.end(), [](const auto& named) {
    return named.second.passed || has_finding(named.second, Kind::wrong_value);
  });
}

// Oclgrind itself has crashed, given up or run out of time, which says nothing about the answer.
bool inconclusive(const CheckOutcome& check) {
  return (check.cut_short || has_finding(check, Kind::machine)) && !check.ran_away &&
         std::none_of(check.findings.begin(), check.findings.end(), is_cause);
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

    run_both_trials();
    verdict_.device = device_.device;
    if (!device_.missing_feature.empty())
      return skip("the device lacks " + device_.missing_feature);
    if (!all_passed(device_)) rule_out_the_machine();
    if (simulator_) settle_simulator_faults();
    if (simulator_) explain_a_crash();
    if (simulator_) leave_skipped_checks_to_the_device();
    if (!all_passed(device_)) retry_unoptimised();
    conclude();
  }

 private:
  [[nodiscard]] TrialPlan plan(bool simulated, std::vector<std::string> checks,
                               const Environment& changes = {}) const {
    const auto environment_for = simulated ? simulator_environment : device_environment;
    TrialPlan plan{.program = program_.path,
                   .report = scratch_.path() / (simulated ? "simulator.report" : "device.report"),
                   .suite = case_.exercise.suite(),
                   .checks = std::move(checks),
                   .environment = changes,
                   .limits = case_.options.limits,
                   .runner = case_.options.runner};
    plan.environment.merge(environment_for(case_.installation, case_.options, scratch_.path()));
    return plan;
  }

  [[nodiscard]] bool all_passed(const Trial& trial) const {
    return std::all_of(names_.begin(), names_.end(),
                       [&](const std::string& name) { return trial.passed(name); });
  }

  // Oclgrind runs while the driver compiles.
  void run_both_trials() {
    TrialPlan on_device = plan(false, names_);
    if (case_.installation.oclgrind.empty() || case_.options.plain) {
      device_ = run_trial(on_device);
      return;
    }
    const std::shared_future<Trial> simulated =
        std::async(std::launch::async, run_trial, plan(true, names_));
    // Once Oclgrind has found a loop that never ends, nobody need wait for the device's time-out.
    on_device.stop_at = [&]() -> std::string {
      if (simulated.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return "";
      try {
        for (const auto& [name, check] : simulated.get().checks) {
          if (check.ran_away) return name;
        }
      } catch (...) {
        // The get() below throws it again, outside the event loop.
      }
      return "";
    };
    device_ = run_trial(on_device);
    simulator_ = simulated.get();
  }

  // A failure counts only on a machine that is known to run kernels, or if Oclgrind's compiler
  // rejects the answer too.
  void rule_out_the_machine() const {
    const auto found = [](const Trial& trial, Kind kind) {
      return std::any_of(trial.checks.begin(), trial.checks.end(),
                         [&](const auto& check) { return has_finding(check.second, kind); });
    };
    if (device_.ran_a_kernel) return;
    if (found(device_, Kind::build_error) && simulator_ && found(*simulator_, Kind::build_error))
      return;
    prove_machine(case_.installation, case_.options, Proof::runs_kernel);
  }

  // Oclgrind's search for uninitialised values is what most often brings it down.
  void settle_simulator_faults() {
    // Where the device's run broke off too, the cause is the answer's.
    const auto unsettled = [&] {
      std::vector<std::string> checks = names_;
      std::erase_if(checks, [&](const std::string& name) {
        const bool answers_fault = !device_.checks.contains(name) || device_.checks[name].cut_short;
        return answers_fault ||
               (simulator_->checks.contains(name) && !inconclusive(simulator_->checks[name]));
      });
      return checks;
    };
    const auto ran_away = [](const auto& check) { return check.second.ran_away; };
    const std::vector<std::string> again = unsettled();
    if (again.empty() ||
        std::any_of(simulator_->checks.begin(), simulator_->checks.end(), ran_away))
      return;
    const Trial retried = run_trial(plan(true, again, {{"OCLGRIND_UNINITIALIZED", "0"}}));
    for (const auto& [name, check] : retried.checks) simulator_->checks[name] = check;
    simulator_->unchecked.insert("uninitialised values");
    for (const std::string& name : unsettled()) {
      simulator_->checks[name] = {.passed = true};
      partly_simulated_ = true;
    }
    if (partly_simulated_) verdict_.notes.emplace_back("Oclgrind could not run all of this answer");
  }

  // A kernel that crashes the device may have brought Oclgrind down before it came to the mistake.
  void explain_a_crash() {
    const auto crashed = [](const Trial& trial, const std::string& name) {
      return trial.checks.contains(name) && has_finding(trial.checks.at(name), Kind::crash);
    };
    const auto name = std::find_if(names_.begin(), names_.end(), [&](const std::string& check) {
      return crashed(device_, check) && crashed(*simulator_, check) &&
             inconclusive(simulator_->checks[check]);
    });
    if (name == names_.end()) return;
    Trial retried = run_trial(plan(true, {*name}, {{"OCLGRIND_UNINITIALIZED", "0"}}));
    if (retried.checks.contains(*name) && !inconclusive(retried.checks[*name]))
      simulator_->checks[*name] = std::move(retried.checks[*name]);
  }

  // That Oclgrind lacks a feature says nothing about the answer.
  void leave_skipped_checks_to_the_device() {
    for (auto& [name, check] : simulator_->checks) {
      if (!check.skipped) continue;
      check = {.passed = true};
      partly_simulated_ = true;
    }
  }

  // A driver's fault must not cost a pass. PoCL's optimiser has some, around barriers in loops.
  // Only Oclgrind can tell one from undefined code that is lucky when it is not optimised.
  void retry_unoptimised() {
    if (!case_.exercise.has_kernel() || partly_simulated_ || case_.options.plain) return;
    if (simulator_ ? !all_passed(*simulator_) : !has_only_wrong_values(device_)) return;
    Trial retried = run_trial(plan(false, names_, {{setting::kUnoptimised, "1"}}));
    if (!all_passed(retried)) return;
    if (!simulator_) {
      verdict_.notes.emplace_back(
          "under -cl-opt-disable this kernel is right. Either it uses a value that was never set, "
          "or the driver's optimiser gets it wrong, which another form of its loop may avoid. "
          "With Oclgrind, the workbook can tell which");
      return;
    }
    device_ = std::move(retried);
    verdict_.notes.emplace_back(
        "the driver's optimiser gets this kernel wrong; Oclgrind finds it right, and so does the "
        "driver under -cl-opt-disable");
  }

  // The earliest check's finding of the lowest rank. Oclgrind's detectors know the line, and the
  // device's wrong values are the real ones.
  [[nodiscard]] std::pair<std::string, Finding> first_cause() const {
    std::optional<std::pair<std::string, Finding>> best;
    const auto consider = [&](const std::string& name, const Trial& trial, bool causes_only) {
      if (!trial.checks.contains(name)) return;
      const CheckOutcome& check = trial.checks.at(name);
      for (const Finding& finding : check.findings) {
        const bool first_hand =
            is_cause(finding) || (check.ran_away && finding.kind == Kind::timeout);
        if (causes_only && !first_hand) continue;
        if (!best || rank_of(finding.kind) < rank_of(best->second.kind)) best = {name, finding};
      }
    };
    for (const std::string& name : names_) {
      if (simulator_) consider(name, *simulator_, true);
    }
    for (const std::string& name : names_) {
      consider(name, device_, false);
      if (simulator_ && device_.passed(name)) consider(name, *simulator_, false);
    }
    if (!best) throw std::runtime_error("a check failed without saying why");
    return *best;
  }

  // Reading memory too early leaves no trace but a wrong value. It is named as the cause only if
  // the check passes once the recorder lets the answer get away with it.
  void test_theories(const std::string& name, Finding& finding) const {
    if (is_cause(finding) || finding.kind == Kind::timeout || !device_.checks.contains(name))
      return;
    const std::vector<Finding>& theories = device_.checks.at(name).theories;
    std::set<Kind> tried;
    for (auto theory = theories.rbegin(); theory != theories.rend(); ++theory) {
      if (!tried.insert(theory->kind).second) continue;
      const Environment forgiving{{setting::kForgive, std::string(name_of(theory->kind))}};
      if (!run_trial(plan(false, {name}, forgiving)).passed(name)) continue;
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

  void list_unchecked() {
    std::set<std::string> unchecked = simulator_ ? simulator_->unchecked : device_.unchecked;
    if (!simulator_ || partly_simulated_) {
      if (device_.ran_a_kernel || case_.exercise.has_kernel()) {
        unchecked.insert({"races", "stray reads", "uninitialised values"});
      }
      unchecked.insert(device_.needs_simulator.begin(), device_.needs_simulator.end());
    }
    verdict_.unchecked.assign(unchecked.begin(), unchecked.end());
    if (simulator_ && !simulator_->missing_feature.empty() && !unchecked.empty()) {
      verdict_.unchecked.back() +=
          fmt::format(" (Oclgrind lacks {}; this is no fault of your answer)",
                      lines_of(simulator_->missing_feature).front());
    }
  }

  void conclude() {
    list_unchecked();
    verdict_.notes.insert(verdict_.notes.end(), device_.notes.begin(), device_.notes.end());
    for (CheckResult& check : verdict_.checks) {
      check.passed = device_.passed(check.name) && (!simulator_ || simulator_->passed(check.name));
    }
    verdict_.output = shorten(without_compiler_tally(device_.output), kShownOutput);
    if (verdict_.points() == verdict_.max_points()) {
      verdict_.status = Status::passed;
      if (case_.options.plain) return;  // It asks only for the output.
      if ((simulator_ && !partly_simulated_) || device_.needs_simulator.empty()) return;
      return skip(fmt::format("the output is right, but only Oclgrind can judge its {}",
                              *device_.needs_simulator.begin()));
    }
    auto [name, finding] = first_cause();
    if (finding.kind == Kind::machine) throw std::runtime_error(finding.message);
    // These do not depend on the case that happened to be running.
    if (rank_of(finding.kind) == rank_of(Kind::build_error) || finding.kind == Kind::leak)
      finding.input.clear();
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
  Trial device_;
  std::optional<Trial> simulator_;
  bool partly_simulated_ = false;
};

}  // namespace

void examine(const Case& answer, Verdict& verdict) {
  Examination(answer, verdict).run();
}

}  // namespace workbook
