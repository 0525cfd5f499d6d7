/// \file
/// The glossary's terms, read from its page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"

namespace workbook {

inline constexpr const char* kGlossaryPage = "docs/student/glossary.md";

struct Term {
  std::string name{};  ///< "barrier (in a kernel)", or several names with commas between them.
  std::string meaning{};
  std::string cuda{};                       ///< Its name in CUDA; empty if it has no other.
  std::vector<std::string> translations{};  ///< The remaining columns.
  fs::path lesson{};                        ///< Empty if its section links to none.
};

/// The rows of every table whose first column is "Term". None if the page is missing.
std::vector<Term> glossary_of(const Course& course);

/// The terms that have this name, whatever its case, hyphens and plural. If there are none, those
/// that have it as a word of their name, or as their name in CUDA or in another language.
std::vector<Term> terms_named(const std::vector<Term>& glossary, std::string_view typed);

/// A name that is one or two letters away from the typed one, or "".
std::string nearest_term(const std::vector<Term>& glossary, std::string_view typed);

}  // namespace workbook
