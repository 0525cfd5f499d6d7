#include "engine/check_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <utility>

#include "engine/machine.hpp"
#include "os/os.hpp"
#include "text/text.hpp"
#include "verdict/report.hpp"

namespace workbook {
namespace {

using Type = ReportEntry::Type;

// Follows one process's report into a check_run.
class ReportReader {
 public:
  ReportReader(const fs::path& report, Seal seal, CheckRun& check_run) : run_(check_run) {
    std::ifstream file(report, std::ios::binary);
    for (std::string line; std::getline(file, line);) {
      const std::optional<ReportEntry> entry = entry_from_json(seal.opened(line));
      if (!entry) break;
      take(*entry);
    }
  }

  // The check that was running when the report ended, or "".
  [[nodiscard]] const std::string& unfinished() const { return name_; }

  [[nodiscard]] bool finished() const { return finished_; }

  // The process ended during this check, or before it could start.
  void cut_short(const std::string& name, const Outcome& outcome, const Limits& limits) {
    name_ = name;
    check_.cut_short = true;
    if (!check_.has_endless_loop) {
      Finding finding = explain(outcome, limits);
      finding.input = input_;
      finding.seed = seed_;
      if (launch_) {
        check_.ended_in_kernel = true;
        finding.file = launch_->file;
        finding.frames = launch_->frames;
      }
      check_.findings.push_back(std::move(finding));
    }
    close(false);
  }

 private:
  void take(const ReportEntry& entry) {
    input_ = entry.finding.input;
    seed_ = entry.finding.seed;
    switch (entry.type) {
      case Type::device:
        run_.device = entry.text;
        break;
      case Type::begin:
        name_ = entry.text;
        break;
      case Type::step:
        break;
      case Type::launching:
        launch_ = entry.finding;
        break;
      case Type::launched:
        launch_.reset();
        run_.ran_a_kernel = true;
        break;
      case Type::finding:
        if (entry.finding.kind == Kind::crash && entry.finding.line == 0) {
          crash_ = entry.finding;
        } else {
          check_.findings.push_back(entry.finding);
        }
        break;
      case Type::endless_loop:
        check_.has_endless_loop = true;
        check_.findings.push_back(entry.finding);
        break;
      case Type::tolerated:
        check_.tolerated.push_back(entry.finding);
        break;
      case Type::finished:
        finished_ = true;
        break;
      case Type::failed_call:
        if (!failed_call_) failed_call_ = {check_.findings.size(), entry.finding};
        break;
      case Type::rule_out:
        failed_call_.reset();
        break;
      case Type::suspected_cause:
        check_.suspected_causes.push_back(entry.finding);
        break;
      case Type::order_matters:
        check_.depends_on_order[entry.text].push_back(entry.finding);
        break;
      case Type::unchecked:
        run_.unchecked.insert(entry.text);
        break;
      case Type::note:
        run_.notes.insert(entry.text);
        break;
      case Type::skip:
        run_.missing_feature = entry.text;
        break;
      case Type::passed:
      case Type::failed:
        close(entry.type == Type::passed && check_.findings.empty());
        break;
    }
  }

  void close(bool passed) {
    check_.passed = passed;
    // A leak and the like do not follow from a failed call, so the answer has coped with that.
    const bool went_wrong =
        std::any_of(check_.findings.begin(), check_.findings.end(),
                    [](const Finding& f) { return stage_of(f.kind) != Stage::cost; });
    if (went_wrong && failed_call_) {
      check_.findings.insert(
          check_.findings.begin() + static_cast<std::ptrdiff_t>(failed_call_->first),
          failed_call_->second);
    }
    run_.checks[std::exchange(name_, "")] = std::exchange(check_, {});
    failed_call_.reset();
    launch_.reset();
  }

  [[nodiscard]] Finding explain(const Outcome& outcome, const Limits& limits) const {
    const Field who(launch_ ? "in_kernel" : "in_host_code", "");
    switch (outcome.ending) {
      case Ending::out_of_time:
        return finding_for("out-of-time", {who, {"seconds", fmt::to_string(limits.cpu_seconds)}});
      case Ending::idle:
        return finding_for("waits-for-ever",
                           {who, {"seconds", fmt::to_string(limits.idle_seconds)}});
      case Ending::out_of_memory:
        return finding_for("out-of-memory", {who, {"mib", limits.memory_bytes >> 20}});
      case Ending::too_much_output:
        return finding_for("too-much-output", {who, {"mib", limits.output_bytes >> 20}});
      case Ending::too_many_threads:
        return finding_for("too-many-threads", {who, {"threads", limits.threads}});
      default:
        break;
    }
    if (!crash_ && outcome.ending == Ending::exited && !launch_) return finding_for("calls-exit");
    const Finding crash = crash_.value_or(Finding{
        Kind::crash, os::describe_ending(outcome.ending == Ending::signalled ? outcome.code : 0)});
    // As libstdc++ and libc++ print it.
    const bool in_vector = contains(outcome.tail, "Assertion '__n < this->size()' failed") ||
                           contains(outcome.tail, "vector[] index out of bounds");
    const Finding finding = in_vector ? finding_for("vector-index")
                                      : finding_for("crashed", {who, {"cause", crash.message}});
    return at_call(finding, crash.frames);
  }

  CheckRun& run_;
  std::string name_;
  std::string input_;
  std::optional<unsigned> seed_;
  CheckOutcome check_;
  std::optional<std::pair<std::size_t, Finding>> failed_call_;  // with its place among the findings
  std::optional<Finding> launch_;
  std::optional<Finding> crash_;
  bool finished_ = false;
};

Job job_for(const CheckRunPlan& plan, const std::vector<std::string>& checks) {
  std::string filter = "--gtest_filter=";
  for (const std::string& check : checks) filter += fmt::format("{}.{}:", plan.suite, check);
  Job job{.command = {to_text(plan.program), filter, "--gtest_repeat=1", "--gtest_shuffle=0",
                      "--gtest_fail_fast=0", "--gtest_catch_exceptions=1",
                      "--gtest_break_on_failure=0"},
          .folder = plan.report.parent_path(),
          .environment = plan.environment,
          .limits = plan.limits,
          .on_output = plan.on_output,
          .writes = plan.report,
          .hides_variable = changes_pocl};
  if (!job.environment[setting::kCompileServer].empty())
    job.limits.idle_seconds += kCompileServerSeconds;
  job.environment[setting::kReport] = to_text(plan.report);
  return job;
}

}  // namespace

std::string without_compiler_tally(std::string_view output) {
  std::string kept;
  for (const std::string_view line : lines_of(output)) {
    const bool tally =
        line.ends_with(" generated.") && (contains(line, " error") || contains(line, " warning"));
    if (!tally) kept += fmt::format("{}\n", line);
  }
  return kept;
}

bool CheckRun::passed(const std::string& check) const {
  const auto found = checks.find(check);
  return found != checks.end() && found->second.passed;
}

CheckRun execute_checks(const CheckRunPlan& plan) {
  CheckRun check_run;
  std::vector<std::string> left = plan.checks;
  while (!left.empty()) {
    const Seal seal{fmt::format("{:x}{:x}", std::random_device{}(), std::random_device{}())};
    write_file(plan.report, fmt::format("{} {}", seal.key, plan.seed));
    const Outcome outcome = plan.runner(job_for(plan, left));
    if (check_run.output.empty()) check_run.output = outcome.output;
    ReportReader reader(plan.report, seal, check_run);
    const std::string unfinished = reader.unfinished();
    const std::size_t before = left.size();
    std::erase_if(left, [&](const std::string& check) { return check_run.checks.contains(check); });
    if (left.empty()) break;
    if (reader.finished()) {
      throw std::runtime_error(fmt::format("exercise.toml names a check that does not exist: {}.{}",
                                           plan.suite, left.front()));
    }
    const std::string name = unfinished.empty() ? left.front() : unfinished;
    const bool never_started = unfinished.empty() && left.size() == before;
    reader.cut_short(name, outcome, plan.limits);
    std::erase(left, name);
    const std::vector<Finding>& findings = check_run.checks[name].findings;
    const bool crashed = !findings.empty() && (findings.back().kind == Kind::crash ||
                                               findings.back().kind == Kind::early_exit);
    if (!crashed || never_started) break;
  }
  return check_run;
}

}  // namespace workbook
