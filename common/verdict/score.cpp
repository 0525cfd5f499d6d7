#include "verdict/score.hpp"

#include "verdict/wording/rule.hpp"

namespace workbook {

double Prices::percent_for(const Finding& finding) const {
  for (const std::string_view name : {std::string_view(finding.rule), name_of(finding.kind)}) {
    const auto given = percent.find(name);
    if (given != percent.end() && !finding.is_topic) return given->second;
  }
  const auto given = percent.find(name_of(severity_of(finding)));
  return given != percent.end() ? given->second : 0;
}

bool can_have_price(std::string_view name) {
  if (Prices{}.percent.contains(name)) return true;
  const Rule* rule = rule_named(name);
  const std::optional<Kind> kind = rule != nullptr ? rule->kind : kind_named(name);
  return kind && severity_of({.kind = *kind, .rule = std::string(name)}) != Severity::wrong_output;
}

Score score_of(const Verdict& verdict, const Prices& prices) {
  Score score;
  for (const CheckResult& check : verdict.checks)
    score.earned += check.right_output ? check.weight : 0;
  for (const Finding& finding : verdict.deductions) {
    const double percent = prices.percent_for(finding);
    if (score.worst != nullptr && percent <= score.percent) continue;
    score.worst = &finding;
    score.percent = percent;
  }
  score.points = score.earned * (100 - score.percent) / 100;
  return score;
}

}  // namespace workbook
