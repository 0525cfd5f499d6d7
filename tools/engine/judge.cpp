#include "engine/judge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/building.hpp"
#include "engine/check_run.hpp"
#include "engine/judge_program.hpp"
#include "engine/machine.hpp"
#include "engine/scoring.hpp"
#include "engine/source_lines.hpp"
#include "text/text.hpp"
#include "verdict/kernel_errors.hpp"

namespace workbook {
namespace {

constexpr std::size_t kShownOutput = 2000;
constexpr double kMoreTimeForTracing = 4;

bool is_cause(const Finding& finding) {
  return !comes_before(Kind::data_race, finding.kind) && finding.kind != Kind::machine;
}

bool may_come_from_the_cache(const Finding& finding) {
  const bool has_no_line =
      finding.line == 0 && (finding.kind == Kind::build_error || finding.kind == Kind::machine);
  return has_no_line || finding.rule == "crashed" || finding.kind == Kind::early_exit;
}

bool ended_in_kernel(const CheckRun& run) {
  return std::any_of(run.checks.begin(), run.checks.end(),
                     [](const auto& named) { return named.second.ended_in_kernel; });
}

class Judge {
 public:
  Judge(const Installation& installation, const Exercise& exercise, const Options& options,
        Verdict& verdict)
      : installation_(installation), exercise_(exercise), options_(options), verdict_(verdict) {
    for (const CheckResult& check : verdict.checks) names_.push_back(check.name);
  }

  void judge(const Files& files) {
    for (const auto& [name, bytes] : files) write_file(scratch_.path() / name, bytes);
    program_ = build_program(installation_, exercise_, scratch_.path(), options_);
    verdict_.status = Status::failed;
    if (program_.error) return verdict_.findings.push_back(*program_.error);
    if (!program_.warning.empty()) verdict_.notes.push_back(program_.warning);

    Options on_usual_device = options_;
    if (!options_.plain) on_usual_device.device.clear();
    const bool has_chosen_device = on_usual_device.device != options_.device;
    if (has_chosen_device)
      verdict_.device = test_machine(installation_, options_, MachineTest::finds_device);

    try_with({{setting::kDevice, on_usual_device.device}});
    // A traced kernel is slow on a GPU.
    if (has_chosen_device && !run_.missing_feature.empty()) try_with({{setting::kSmallCases, "1"}});
    if (run_.missing_feature.empty() && !all_passed()) rule_out_the_cache();
    if (!has_chosen_device) verdict_.device = run_.device;
    if (run_.missing_feature.empty() && !all_passed()) rule_out_the_machine(on_usual_device);
    if (ended_in_kernel(run_) && !options_.plain) rule_out_the_tracer();
    if (run_.missing_feature.empty() && (all_passed() || first_cause().kind != Kind::data_race)) {
      for (auto& [name, outcome] : run_.checks) try_other_orders(name, outcome);
    }
    unchecked_.merge(run_.unchecked);
    if (has_chosen_device && all_passed()) try_as_written();
    if (!run_.missing_feature.empty()) return skip("the device lacks " + run_.missing_feature);
    conclude();
  }

 private:
  // With `changes` on top of those of the latest run.
  [[nodiscard]] CheckRun run_checks(std::vector<std::string> checks, Environment changes,
                                    const Limits& limits) const {
    changes.insert(changes_.begin(), changes_.end());
    changes.merge(device_environment(installation_, options_, scratch_.path()));
    const std::set<fs::path> before(fs::directory_iterator(scratch_.path()), {});
    CheckRun done = execute_checks({.program = program_.path,
                                    .report = scratch_.path() / "device.report",
                                    .suite = exercise_.suite(),
                                    .checks = std::move(checks),
                                    .environment = std::move(changes),
                                    .limits = limits,
                                    .runner = options_.runner,
                                    .seed = options_.seed});
    // As in the grader's sandbox, the files that an answer writes do not reach its next run.
    std::error_code stays;
    for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(scratch_.path()), {})) {
      if (!before.contains(entry)) fs::remove_all(entry, stays);
    }
    return done;
  }

  // The verdict will follow from this run.
  void try_with(Environment changes, double time_factor = 1) {
    changes_ = std::move(changes);
    Limits limits = options_.limits;
    limits.cpu_seconds *= time_factor;
    run_ = run_checks(names_, {}, limits);
  }

  [[nodiscard]] bool all_passed() const {
    return std::all_of(names_.begin(), names_.end(),
                       [&](const std::string& name) { return run_.passed(name); });
  }

  // PoCL trusts the files in its cache, and crashes or fails on a damaged one.
  void rule_out_the_cache() {
    if (!options_.keeps_kernel_cache || !may_come_from_the_cache(first_cause())) return;
    const std::string before = first_cause().message;
    Environment changes = changes_;
    changes["POCL_CACHE_DIR"] = to_text(fresh_cache_.emplace().path());
    try_with(changes);
    if (all_passed() || first_cause().message != before)
      drop_kernels(installation_, fresh_cache_->path());
  }

  // A failure counts only on a machine that is known to run kernels, or if the compiler has got as
  // far as a line of the answer.
  void rule_out_the_machine(const Options& options) const {
    for (const auto& [name, check] : run_.checks) {
      for (const Finding& finding : check.findings) {
        if (finding.kind == Kind::build_error && finding.line > 0) return;
      }
    }
    if (!run_.ran_a_kernel) require_working_driver(installation_, options);
  }

  // Tracing costs time and memory. If the kernel gets to its end as it is written, the answer is not
  // to blame, and the detectors get the small cases alone, and more time.
  void rule_out_the_tracer() {
    if (is_cause(first_cause())) return;
    Environment traced = changes_;
    Environment as_written = changes_;
    as_written[setting::kAsWritten] = traced[setting::kSmallCases] = "1";
    try_with(as_written);
    if (ended_in_kernel(run_)) return;
    const CheckRun whole = run_;
    const bool is_right = all_passed();
    try_with(traced, kMoreTimeForTracing);
    if (ended_in_kernel(run_)) {
      throw std::runtime_error(
          fmt::format("the workbook cannot check this kernel: it runs, but not when it is traced\n"
                      "That says nothing about your answer. Traced, {}",
                      lines_of(first_cause().message).front()));
    }
    unchecked_.insert("the large cases, but for their results (this kernel is too slow to trace)");
    if (is_right || !all_passed()) return;
    run_ = whole;
    changes_ = as_written;
  }

  // A launch has given another result with its work-items in another order. That may be harmless, as
  // for a list that is sorted later. It is the cause if the check passes in only one of the two.
  void try_other_orders(const std::string& name, CheckOutcome& outcome) const {
    const auto wrong_result_in = [](const CheckOutcome& one) {
      const std::optional<Finding> cause = cause_among(one.findings);
      const bool is_one = cause && cause->kind != Kind::machine && cause->kind != Kind::timeout &&
                          stage_of(cause->kind) != Stage::cost;
      return is_one ? cause : std::nullopt;
    };
    const std::optional<Finding> usual = wrong_result_in(outcome);
    if (!outcome.passed && (!usual || usual->kind != Kind::wrong_value)) return;
    for (const auto& [order, differences] : outcome.depends_on_order) {
      CheckRun other = run_checks({name}, {{setting::kRunOrder, order}}, options_.limits);
      const std::optional<Finding> wrong = usual ? usual : wrong_result_in(other.checks[name]);
      if (!wrong || other.passed(name) == outcome.passed) continue;
      const auto in_that_case =
          std::find_if(differences.begin(), differences.end(),
                       [&](const Finding& one) { return one.input == wrong->input; });
      outcome.findings = {in_that_case != differences.end() ? *in_that_case : differences.front()};
      outcome.passed = false;
      return;
    }
  }

  // The detectors have found nothing, and the device that the user has chosen runs the answer itself.
  // A driver's fault must not cost a pass, and some are in its optimiser.
  void try_as_written() {
    try_with({{setting::kAsWritten, "1"}});
    if (all_passed() || !exercise_.has_kernel() || !run_.missing_feature.empty()) return;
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

  // The earliest check's, among the findings that are nearest to the cause.
  [[nodiscard]] Finding first_cause() const {
    std::vector<Finding> findings;
    for (const std::string& name : names_) {
      if (!run_.checks.contains(name)) continue;
      for (const Finding& finding : run_.checks.at(name).findings)
        findings.emplace_back(finding).check = name;
    }
    if (findings.empty()) throw std::runtime_error("a check failed without saying why");
    return *cause_among(findings);
  }

  void place(const std::vector<Finding*>& findings) const {
    locate(findings, installation_, exercise_, program_, options_.runner);
    for (Finding* finding : findings) {
      if (finding->file.empty() && exercise_.files.size() == 1)
        finding->file = exercise_.files.front();
      // These do not depend on the case that happened to be running.
      if (stage_of(finding->kind) != Stage::build && finding->kind != Kind::leak &&
          !is_about_language(*finding))
        continue;
      finding->input.clear();
      finding->seed.reset();
    }
  }

  // Reading memory too early leaves no trace but a wrong value. It is named as the cause only if
  // the check passes once the recorder ignores that kind of mistake.
  [[nodiscard]] Finding with_its_cause(Finding finding) const {
    // Run alone, a check may stay within a limit that all of them together exceed.
    if (is_cause(finding) || finding.kind == Kind::timeout || finding.kind == Kind::memory_limit ||
        finding.kind == Kind::output_limit)
      return finding;
    const std::vector<Finding>& suspected = run_.checks.at(finding.check).suspected_causes;
    std::set<Kind> tried;
    for (auto latest = suspected.rbegin(); latest != suspected.rend(); ++latest) {
      if (!tried.insert(latest->kind).second) continue;
      const Environment ignoring{{setting::kIgnoreKind, std::string(name_of(latest->kind))}};
      if (!run_checks({finding.check}, ignoring, options_.limits).passed(finding.check)) continue;
      Finding cause = *latest;
      // Of several transfers, the run does not tell which is the cause.
      Finding first = *std::find_if(suspected.begin(), suspected.end(), [&](const Finding& other) {
        return other.message == cause.message;
      });
      place({&first, &cause});
      if (first.line != cause.line) cause.line = 0;
      cause.check = finding.check;
      return cause;
    }
    return finding;
  }

  void conclude() {
    verdict_.unchecked.assign(unchecked_.begin(), unchecked_.end());
    verdict_.notes.insert(verdict_.notes.end(), run_.notes.begin(), run_.notes.end());
    for (CheckResult& check : verdict_.checks)
      check.right_output = check.passed = run_.passed(check.name);
    verdict_.output = shorten(without_compiler_tally(run_.output), kShownOutput);
    if (all_passed()) {
      verdict_.status = Status::passed;
      return;
    }
    if (const Finding cause = first_cause(); cause.kind == Kind::machine)
      throw std::runtime_error(cause.message);
    verdict_.findings = {with_its_cause(first_cause())};
    const LenientRun run_leniently = [&](const std::vector<std::string>& checks) {
      return run_checks(checks, {{setting::kLenient, "1"}}, options_.limits);
    };
    fill_in_score(exercise_, run_, options_.scores ? run_leniently : nullptr, verdict_);
    std::vector<Finding*> findings{&verdict_.findings.front()};
    for (Finding& finding : verdict_.deductions) findings.push_back(&finding);
    for (CheckResult& check : verdict_.checks) {
      if (check.finding) findings.push_back(&*check.finding);
    }
    place(findings);
  }

  void skip(std::string why) {
    verdict_.status = Status::skipped;
    verdict_.checks = exercise_.checks;
    verdict_.notes.push_back(std::move(why));
  }

  const Installation& installation_;
  const Exercise& exercise_;
  const Options& options_;
  Verdict& verdict_;
  std::vector<std::string> names_;
  ScratchFolder scratch_;
  std::optional<ScratchFolder> fresh_cache_;
  Program program_;
  CheckRun run_;
  Environment changes_;  // Those that it was run with.
  std::set<std::string> unchecked_;
};

}  // namespace

void judge_answer(const Installation& installation, const Exercise& exercise, const Files& files,
                  const Options& options, Verdict& verdict) {
  const auto rule_out_a_full_disk = [&] {
    require_room_for_checks(fs::temp_directory_path());
    if (options.keeps_kernel_cache) require_room_for_checks(to_path(kernel_cache(installation)));
  };
  try {
    if (exercise.program) {
      judge_program(installation, exercise, files, options, verdict);
      if (verdict.status == Status::failed) rule_out_a_full_disk();
      return;
    }
    Judge judge(installation, exercise, options, verdict);
    judge.judge(files);
    if (verdict.status == Status::failed) rule_out_a_full_disk();  // While its files are there.
  } catch (const std::runtime_error&) {
    rule_out_a_full_disk();
    throw;
  }
}

}  // namespace workbook
