#include "teach/results/hidden_checks.hpp"

#include <fmt/format.h>

#include <map>

namespace workbook {

Verdict without_hidden_data(Verdict verdict) {
  std::map<std::string, std::string> numbered;
  for (CheckResult& check : verdict.checks) {
    if (!check.hidden) continue;
    const std::string name = fmt::format("Hidden check {}", numbered.size() + 1);
    check.name = numbered[check.name] = name;
  }
  if (numbered.empty()) return verdict;

  // It is made anew, so that nothing is kept by oversight.
  const auto conceal = [&](Finding& finding, const std::string& check) {
    finding = {.kind = finding.kind,
               .message = fmt::format("A hidden check failed: {}\nIts data are not shown, and your "
                                      "copy of the workbook does not have this check.",
                                      title_of(finding)),
               .file = finding.file,
               .line = finding.line,
               .check = check,
               .rule = finding.rule,
               .is_topic = finding.is_topic};
  };
  for (auto* findings : {&verdict.findings, &verdict.deductions}) {
    for (Finding& finding : *findings) {
      if (numbered.contains(finding.check)) conceal(finding, numbered.at(finding.check));
    }
  }
  for (CheckResult& check : verdict.checks) {
    if (check.hidden && check.finding) conceal(*check.finding, check.name);
  }
  // These come from all checks together. A note may quote a kernel that host code has put together.
  verdict.output.clear();
  if (verdict.status != Status::skipped) verdict.notes.clear();
  return verdict;
}

}  // namespace workbook
