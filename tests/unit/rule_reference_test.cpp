#include "cli/rule_reference.hpp"

#include <gtest/gtest.h>

#include <set>

#include "engine/installation.hpp"

namespace workbook {
namespace {

std::string rules_page() {
  std::string page = read_file(find_installation().course / kRulesPage);
  std::erase(page, '\r');
  return page;
}

TEST(RulesPage, AgreesWithTheCatalogue) {
  EXPECT_TRUE(with_current_rules(rules_page()) == rules_page()) << "run ./workbook author rules";
}

TEST(RulesPage, NamesOnlyRulesThatExistForTheConditions) {
  std::set<std::string> named;
  for (const SpecifiedCondition& row : conditions_in(rules_page()))
    named.insert(row.rules.begin(), row.rules.end());
  EXPECT_TRUE(named.contains("overlapping-maps"));
  for (const std::string& id : named) EXPECT_NE(rule_named(id), nullptr) << id;
}

TEST(RulesPage, GivesTheAdviceWithoutHeadlinesAndSwitches) {
  const Rule rule{
      "id", Kind::leak, "title",
      "?{one}first headline\n?second headline{two}\n"
      "?It has {bytes} bytes. Wait.{one}\n?It has {bytes} bytes. Use `{{a | b}}`.{two}"};
  EXPECT_EQ(advice_of(rule), "It has ‹bytes› bytes. Wait. Use `{a \\| b}`.");
}

}  // namespace
}  // namespace workbook
