/// \file
/// From a verdict to its points. Right output earns each check's weight, and the finding with the
/// highest price then scales the sum. Students and instructors get their scores from here alike.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "verdict/verdict.hpp"

namespace workbook {

/// What findings cost, in percent of the points earned.
struct Prices {
  /// By the name of a severity, the name of a kind or the id of a rule. The narrowest counts, except
  /// that a finding which its exercise is about always has the price of `topic`.
  std::map<std::string, double, std::less<>> percent = {
      {"untidy", 20}, {"undefined", 50}, {"not_done", 100}, {"topic", 100}};

  [[nodiscard]] double percent_for(const Finding& finding) const;
};

/// Whether this can be a key of Prices::percent.
bool can_have_price(std::string_view name);

struct Score {
  int earned = 0;                  ///< The weights of the checks whose output is right.
  const Finding* worst = nullptr;  ///< Among the verdict's deductions; null if it has none.
  double percent = 0;              ///< The price of that one.
  double points = 0;               ///< Out of the verdict's max_points().
};

Score score_of(const Verdict& verdict, const Prices& prices = {});

}  // namespace workbook
