/// \file
/// The catalogue of rules as a reference: the list in kRulesPage, and what `explain` prints.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "verdict/wording/rule.hpp"

namespace workbook {

inline constexpr const char* kRulesPage = "docs/student/rules.md";

/// What the rule's message says after its headline, as Markdown, with ‹name› for each field. It may
/// be empty.
std::string advice_of(const Rule& rule);

/// The page with its list of rules, which is its last section, written anew from the catalogue.
std::string with_current_rules(std::string_view page);

/// A row of the page's tables about the specification.
struct SpecifiedCondition {
  std::string condition{};  ///< Markdown.
  std::vector<std::string> rules{};
};

std::vector<SpecifiedCondition> conditions_in(std::string_view page);

}  // namespace workbook
