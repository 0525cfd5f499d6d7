#include "engine/judge_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "course/fingerprint.hpp"
#include "engine/building.hpp"
#include "engine/built_program.hpp"
#include "engine/child_start.hpp"
#include "engine/output_comparison.hpp"
#include "engine/scoring.hpp"
#include "text/text.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

// docs/instructor/programs.md states these.
constexpr int kMostTimeouts = 2;
constexpr double kMoreSecondsForTracing = 120;

std::string place_and_rule(const Finding& finding) {
  return fmt::format("{} {} {}", finding.rule, finding.file, finding.line);
}

// The skeleton is run only when a finding lies in a given file, and once for all answers.
std::set<std::string> drawn_by_skeleton(const Installation& installation, const Exercise& exercise,
                                        const ProgramCase& one, const Options& options) {
  static std::mutex running;
  static std::map<std::string, std::set<std::string>> known;
  const std::string key =
      fmt::format("{}\n{}\n{}", one.name, options.device, stamp_of_program(exercise));
  const std::lock_guard lock(running);
  if (known.contains(key)) return known.at(key);
  std::set<std::string> drawn;
  BuiltProgram skeleton(installation, exercise, exercise.skeleton(), options);
  if (!skeleton.error()) {
    skeleton.run(one, {}, kMoreSecondsForTracing);
    for (ProgramFinding& found : skeleton.logs().report(false).findings) {
      found.finding.file = skeleton.name_of(to_path(found.finding.file));
      drawn.insert(place_and_rule(found.finding));
    }
  }
  return known[key] = drawn;
}

class ProgramJudge {
 public:
  ProgramJudge(const Installation& installation, const Exercise& exercise, const Files& files,
               const Options& options, Verdict& verdict)
      : installation_(installation),
        exercise_(exercise),
        files_(files),
        options_(options),
        verdict_(verdict),
        program_(installation, exercise, files, options) {}

  void judge() {
    verdict_.status = Status::failed;
    if (program_.error()) return verdict_.findings.push_back(*program_.error());
    verdict_.device = program_.device();
    // Hidden cases come last, so that the finding to fix first is a public one if it can be.
    std::vector<ProgramCase> cases = exercise_.program->cases;
    std::stable_partition(cases.begin(), cases.end(),
                          [](const ProgramCase& one) { return !one.hidden; });
    for (const ProgramCase& one : cases) {
      if (timeouts_ < kMostTimeouts) judge_case(one);
    }
    if (!has_launched_) require_working_driver(installation_, options_);
    conclude(cases);
  }

 private:
  struct TracedRun {
    ProgramEnding ending;
    bool is_traced = true;
  };

  // The limits are for the program, and tracing costs time and memory beyond that.
  TracedRun run_case(const ProgramCase& one) {
    const auto passed_a_limit = [](const ProgramEnding& ending) {
      return ending.how == Ending::out_of_time || ending.how == Ending::out_of_memory;
    };
    const ProgramEnding first = program_.run(one, {.host_only = options_.plain});
    if (!passed_a_limit(first) || options_.plain) return {first};
    const ProgramReport so_far = program_.logs().report(false);
    const bool has_cause = std::any_of(so_far.findings.begin(), so_far.findings.end(),
                                       [](const ProgramFinding& found) { return found.is_error; });
    if (so_far.kernels.empty() && first.how == Ending::out_of_time) return {first};
    const ProgramEnding untraced = program_.run(one, {.host_only = true});
    // A mistake inside a kernel, such as an out-of-bounds write, may be why it does not end.
    if (passed_a_limit(untraced)) return {has_cause ? program_.run(one, {}) : untraced};
    const ProgramEnding traced = program_.run(one, {}, kMoreSecondsForTracing);
    if (!passed_a_limit(traced)) return {traced};
    return {program_.run(one, {.host_only = true}), false};
  }

  void judge_case(const ProgramCase& one) {
    const auto [ending, is_traced] = run_case(one);
    timeouts_ += ending.how == Ending::out_of_time || ending.how == Ending::idle ? 1 : 0;
    const std::optional<Finding> wrong = ending.finding ? ending.finding : judge_output(one);
    const ProgramReport report = program_.logs().report(wrong.has_value());
    if (!report.faults.empty()) throw std::runtime_error(shorten(*report.faults.begin(), 1000));
    note_coverage(one, report, is_traced);

    CheckOutcome& strict = strict_.checks[one.name];
    CheckOutcome& lenient = lenient_.checks[one.name];
    for (const ProgramFinding& found : report.findings) {
      std::optional<Finding> finding =
          options_.plain ? std::nullopt : students_part(found, one, ending);
      // A program that gives up leaves objects behind, which are not its leak.
      if (!finding || (ending.finding && finding->kind == Kind::leak)) continue;
      if (stage_of(finding->kind) != Stage::build && finding->kind != Kind::leak)
        finding->input = "case " + one.name;
      strict.findings.push_back(*finding);
      (severity_of(*finding) == Severity::wrong_output ? lenient.findings : lenient.tolerated)
          .push_back(*finding);
    }
    if (wrong) {
      for (CheckOutcome* outcome : {&strict, &lenient})
        outcome->findings.emplace_back(*wrong).input = "case " + one.name;
    }
    strict.passed = strict.findings.empty();
    lenient.passed = lenient.findings.empty();
    if (!one.hidden) printed_[one.name] = ending.printed;
  }

  void note_coverage(const ProgramCase& one, const ProgramReport& report, bool is_traced) {
    for (const auto& [name, launches] : report.kernels) {
      has_launched_ = has_launched_ || launches.all > 0;
      if (launches.checked == 0 && !options_.plain) unchecked_.insert("races");
    }
    if (!is_traced) unchecked_.insert("the kernels of a case that is too large to trace");
    // These quote names, which an answer could make from hidden data.
    if (!one.hidden && report.made_calls)
      unchecked_.insert(report.unchecked.begin(), report.unchecked.end());
  }

  // The finding with the answer's own names, or nothing if it is not the student's to fix.
  [[nodiscard]] std::optional<Finding> students_part(const ProgramFinding& found,
                                                     const ProgramCase& one,
                                                     const ProgramEnding& ending) const {
    Finding finding = found.finding;
    const bool has_coped = !found.is_error && severity_of(finding) != Severity::untidy;
    if (has_coped || rule_named(finding.rule) == nullptr) return std::nullopt;
    finding.file = program_.name_of(to_path(finding.file));
    for (const SourcePlace& other : {found.written_at, found.used_at}) {
      const std::string name = program_.name_of(other.file);
      if (files_.contains(finding.file) || !files_.contains(name) || other.line == 0) continue;
      finding.file = name;
      finding.line = other.line;
    }
    if (finding.file.empty()) finding.line = 0;
    // Such a one has no price, and says why the program has given up.
    const bool explains_ending = ending.finding && severity_of(finding) == Severity::wrong_output;
    if (finding.file.empty() || files_.contains(finding.file) || explains_ending) return finding;
    if (finding.kind == Kind::leak || drawn_by_skeleton(installation_, exercise_, one, options_)
                                          .contains(place_and_rule(finding)))
      return std::nullopt;
    return finding;
  }

  [[nodiscard]] std::optional<Finding> judge_output(const ProgramCase& one) const {
    Files written;
    for (const std::string& name : one.outputs) {
      std::optional<std::string> bytes = program_.output(name);
      if (!bytes) return finding_for("output-missing", {{"name", name}});
      written[name] = *std::move(bytes);
    }
    const std::string output =
        one.outputs.empty() ? program_.output().value_or("") : written.at(one.outputs.front());
    if (!one.checker.empty()) return ask_checker(one, output, written);
    if (one.expected.empty()) return std::nullopt;
    auto no_children = hold_back_children();
    const std::string expected = read_file(exercise_.task_folder() / to_path(one.expected));
    no_children.unlock();
    return first_difference(output, expected, one.tolerance,
                            one.outputs.empty() ? "the output" : one.outputs.front());
  }

  // The checker is the instructor's, and runs outside the sandbox. So of all that the program has
  // written, it gets only the files that the manifest names.
  [[nodiscard]] std::optional<Finding> ask_checker(const ProgramCase& one,
                                                   const std::string& output,
                                                   const Files& written) const {
    const ScratchFolder scratch;
    const fs::path folder = scratch.path() / "work" / exercise_.id;
    auto no_children = hold_back_children();
    program_.given().copy(program_.given().for_checker(one), folder);
    for (const auto& [name, bytes] : written) write_file(folder / to_path(name), bytes);
    write_file(scratch.path() / "output", output);
    no_children.unlock();
    const Outcome outcome =
        run({.command = {"sh", "-c", R"(exec sh -c "$0" <"$OUTPUT")", one.checker},
             .folder = folder,
             .environment = {{"OUTPUT", to_text(scratch.path() / "output")},
                             {"EXPECTED", one.expected}},
             .limits = kCompilerLimits});
    if (outcome.succeeded()) return std::nullopt;
    const std::string said = shorten(trim(outcome.output), 1000);
    constexpr int kCannotStart = 126;
    if (outcome.ending != Ending::exited || outcome.code >= kCannotStart)
      throw std::runtime_error(
          fmt::format("the checker of the case {} does not start, or does not end well\n{}",
                      one.name, one.hidden ? "" : said));
    return finding_for("checker-rejects", said.empty() ? Fields{} : Fields{{"said", said}});
  }

  void conclude(const std::vector<ProgramCase>& cases) {
    std::vector<Finding> findings;
    for (const ProgramCase& one : cases) {
      if (!strict_.checks.contains(one.name)) continue;
      CheckOutcome& outcome = strict_.checks.at(one.name);
      if (!has_launched_) {
        outcome.findings.insert(outcome.findings.begin(), finding_for("no-kernel"));
        lenient_.checks.at(one.name).findings.push_back(finding_for("no-kernel"));
        outcome.passed = lenient_.checks.at(one.name).passed = false;
      }
      for (const Finding& finding : outcome.findings)
        findings.emplace_back(finding).check = one.name;
    }
    verdict_.unchecked.assign(unchecked_.begin(), unchecked_.end());
    for (CheckResult& check : verdict_.checks)
      check.right_output = check.passed = strict_.passed(check.name);
    if (exercise_.program->is_marked_by_hand())
      verdict_.notes.emplace_back(
          "the output is not checked here. Your instructor gives the mark.");
    if (findings.empty()) {
      verdict_.status = Status::passed;
      return;
    }
    verdict_.findings = {*cause_among(findings)};
    verdict_.output = printed_[verdict_.findings.front().check];
    // No finding has ended a run, so it is known already how each would have gone on.
    fill_in_score(
        exercise_, strict_,
        [&](const std::vector<std::string>& names) {
          CheckRun again;
          for (const std::string& name : names) again.checks[name] = lenient_.checks.at(name);
          return again;
        },
        verdict_);
  }

  const Installation& installation_;
  const Exercise& exercise_;
  const Files& files_;
  const Options& options_;
  Verdict& verdict_;
  BuiltProgram program_;
  CheckRun strict_;   // With every finding.
  CheckRun lenient_;  // With those that have a price set apart.
  std::map<std::string, std::string> printed_;
  std::set<std::string> unchecked_;
  bool has_launched_ = false;
  int timeouts_ = 0;
};

}  // namespace

void judge_program(const Installation& installation, const Exercise& exercise, const Files& files,
                   const Options& options, Verdict& verdict) {
  ProgramJudge(installation, exercise, files, options, verdict).judge();
}

std::string stamp_of_program(const Exercise& exercise) {
  std::string stamp = read_file(exercise.task_folder() / "exercise.toml");
  for (const std::string& name : GivenFiles(exercise).all()) {
    const fs::path file = exercise.task_folder() / to_path(name);
    stamp +=
        fmt::format("\n{} {}", to_text(file), fs::last_write_time(file).time_since_epoch().count());
  }
  for (const auto& [name, text] : exercise.skeleton()) stamp += "\n" + fingerprint_of(text);
  return stamp;
}

}  // namespace workbook
