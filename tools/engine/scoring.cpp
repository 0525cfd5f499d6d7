#include "engine/scoring.hpp"

#include <algorithm>

namespace workbook {
namespace {

bool has_price(const Finding& finding) {
  return severity_of(finding) != Severity::wrong_output;
}

void mark_topic(Finding& finding, const Exercise& exercise) {
  finding.is_topic =
      std::any_of(exercise.about.begin(), exercise.about.end(), [&](const std::string& name) {
        return name == finding.rule || name == name_of(finding.kind);
      });
}

void deduct(Finding finding, const std::string& check, Verdict& verdict) {
  const auto same = [&](const Finding& other) { return id_of(other) == id_of(finding); };
  if (!has_price(finding) ||
      std::any_of(verdict.deductions.begin(), verdict.deductions.end(), same))
    return;
  finding.check = check;
  verdict.deductions.push_back(std::move(finding));
}

void take_lenient_outcome(const CheckOutcome& strict, const CheckOutcome& lenient,
                          CheckResult& check, Verdict& verdict) {
  for (const Finding& finding : lenient.tolerated) {
    // A check that ends early leaves objects behind, which are not the answer's leak.
    if (lenient.passed || finding.kind != Kind::leak) deduct(finding, check.name, verdict);
  }
  if (!lenient.passed) {
    // A crash may only follow from going on after the first finding.
    if (auto cause = cause_among(lenient.findings); cause && !lenient.cut_short)
      check.finding = std::move(cause);
    deduct(*check.finding, check.name, verdict);
    return;
  }
  check.right_output = true;
  if (has_price(*check.finding)) return;
  // Only the strict device made the output wrong, so the suspected cause is the real one.
  check.finding = strict.suspected_causes.back();
  deduct(*check.finding, check.name, verdict);
}

}  // namespace

std::optional<Finding> cause_among(const std::vector<Finding>& findings) {
  const auto cause = std::min_element(
      findings.begin(), findings.end(),
      [](const Finding& a, const Finding& b) { return comes_before(a.kind, b.kind); });
  return cause == findings.end() ? std::nullopt : std::optional(*cause);
}

void fill_in_score(const Exercise& exercise, const CheckRun& run, const LenientRun& run_leniently,
                   Verdict& verdict) {
  const Finding& shown = verdict.findings.front();
  deduct(shown, shown.check, verdict);
  std::vector<std::string> again;
  for (CheckResult& check : verdict.checks) {
    if (check.passed || !run.checks.contains(check.name)) continue;
    const CheckOutcome& outcome = run.checks.at(check.name);
    check.finding = check.name == shown.check ? shown : cause_among(outcome.findings);
    if (!check.finding) continue;
    deduct(*check.finding, check.name, verdict);
    const Kind kind = check.finding->kind;
    if (outcome.has_endless_loop || kind == Kind::timeout || kind == Kind::task_not_done) continue;
    if (has_price(*check.finding) || !outcome.suspected_causes.empty()) again.push_back(check.name);
  }
  const CheckRun lenient = run_leniently && !again.empty() ? run_leniently(again) : CheckRun{};
  for (CheckResult& check : verdict.checks) {
    if (lenient.checks.contains(check.name))
      take_lenient_outcome(run.checks.at(check.name), lenient.checks.at(check.name), check,
                           verdict);
    if (!check.finding) continue;
    check.finding->check = check.name;
    mark_topic(*check.finding, exercise);
  }
  for (Finding& finding : verdict.deductions) mark_topic(finding, exercise);
  mark_topic(verdict.findings.front(), exercise);
}

}  // namespace workbook
