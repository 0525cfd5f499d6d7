#include "teach/gradebook/column.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/course.hpp"
#include "teach/sheets/worksheet.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// Canvas ends an assignment's heading with its id, and Moodle's gradebook with "(Real)".
bool holds_grades(const Roster& roster, const std::string& heading) {
  const std::string name = folded(heading);
  if (roster.site != Site::canvas)
    return name == "grade" || (name.ends_with("(real)") && !contains(name, "total"));
  const std::size_t open = name.rfind('(');
  return open != std::string::npos && name.ends_with(')') &&
         is_number(name.substr(open + 1, name.size() - open - 2));
}

// The grades of some other assignment than the one that the course file names.
bool is_taken(const Roster& roster, std::size_t column, const std::string& title) {
  return !title.empty() && roster.site != Site::moodle &&
         std::any_of(
             roster.students.begin(), roster.students.end(), [&](const RosterEntry& student) {
               return roster.cell(student.row, column).find_first_of(kDigits) != std::string::npos;
             });
}

}  // namespace

std::size_t column_to_fill(const Roster& roster, const std::string& column,
                           const std::string& title) {
  if (roster.site == Site::moodle && column.empty()) {
    if (const Column grade = worksheet_columns(roster).grade) return *grade;
  }
  const Row& headings = roster.headings();
  const std::vector<std::string> wanted = words_of(folded(column.empty() ? title : column));
  std::vector<std::size_t> possible;
  std::vector<std::size_t> named;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    std::vector<std::string> words = words_of(folded(headings[i]));
    if (!column.empty() && words == wanted) return i;
    if (!holds_grades(roster, headings[i])) continue;
    possible.push_back(i);
    words.pop_back();
    if (!words.empty() && words.front() == "assignment" && roster.site != Site::canvas)
      words.erase(words.begin());
    if (words == wanted) named.push_back(i);
  }
  if (named.size() == 1) return named.front();
  if (column.empty() && possible.size() == 1 && !is_taken(roster, possible.front(), title))
    return possible.front();
  std::vector<std::string> choices;
  choices.reserve(possible.size());
  for (const std::size_t i : possible) choices.push_back(headings[i]);
  throw UsageError(
      fmt::format("which column of {} is to be filled? Give --column one of these:\n    {}",
                  roster.file, join(choices.empty() ? headings : choices, "\n    ")));
}

}  // namespace workbook
