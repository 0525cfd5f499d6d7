#include "teach/results/mistakes.hpp"

namespace workbook {

std::vector<Mistake> mistakes_in(const Verdict& verdict) {
  std::vector<Mistake> mistakes;
  const auto mistake_with = [&](const Finding& finding) -> Mistake& {
    for (Mistake& mistake : mistakes) {
      const Finding& known = *mistake.finding;
      if (id_of(known) == id_of(finding) && known.file == finding.file &&
          known.line == finding.line)
        return mistake;
    }
    return mistakes.emplace_back(Mistake{&finding});
  };
  for (const Finding& finding : verdict.findings) mistake_with(finding);
  // No check runs on an answer that does not build.
  const bool unbuilt =
      !verdict.findings.empty() && stage_of(verdict.findings.front().kind) == Stage::build;
  for (const CheckResult& check : verdict.checks) {
    if (check.right_output || (!check.finding && !unbuilt)) continue;
    mistake_with(check.finding ? *check.finding : verdict.findings.front())
        .wrong_checks.push_back(&check);
  }
  for (const Finding& finding : verdict.deductions)
    mistake_with(finding).deductions.push_back(&finding);
  return mistakes;
}

}  // namespace workbook
