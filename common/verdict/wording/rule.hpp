/// \file
/// The rules, each with all its sentences. No other code words a finding, apart from an exercise's
/// own check, and none searches or edits these sentences.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

struct Rule {
  std::string_view id;  ///< Small letters and hyphens. It appears in JSON, so it never changes.
  Kind kind;
  std::string_view title;  ///< As title_of() gives it.
  /// The message, with `{name}` for each field. A line that starts with `?` is left out if one of
  /// its fields is not given.
  std::string text;
  std::optional<Severity> severity{};  ///< If it is not that of its kind.
};

using Rules = std::vector<Rule>;

Rules host_rules();      ///< The recorder's, about host code.
Rules kernel_rules();    ///< The tracer's.
Rules language_rules();  ///< About a kernel's source, with the fixes for its build errors.
Rules program_rules();   ///< Those that only `sanitize` has.
Rules check_rules();     ///< Those of the functions that checks are written with.
Rules engine_rules();    ///< About the answer's files, its build, and how its process ends.

const Rules& all_rules();
/// Null if there is none.
const Rule* rule_named(std::string_view id);
std::string_view title_of(Kind kind);
/// What all rules of the kind are about, and how such a mistake is usually fixed.
std::string_view background_of(Kind kind);

}  // namespace workbook
