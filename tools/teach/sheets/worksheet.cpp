#include "teach/sheets/worksheet.hpp"

#include <algorithm>

#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// The maximum, or the scale, is the same in every row.
Column maximum_column(const Roster& worksheet) {
  Column found;
  for (std::size_t column = 2; column < worksheet.headings().size(); ++column) {
    const std::string first = worksheet.cell(worksheet.students.front().row, column);
    const bool same = std::all_of(
        worksheet.students.begin(), worksheet.students.end(),
        [&](const RosterEntry& student) { return worksheet.cell(student.row, column) == first; });
    if (same && (parse_number(first) || contains(first, "\n"))) {
      found = column;
    } else if (found && folded(worksheet.headings()[column]).ends_with(')')) {
      break;  // What follows the times is the students' own text.
    }
  }
  return found;
}

}  // namespace

WorksheetColumns worksheet_columns(const Roster& worksheet) {
  if (worksheet.column("Identifier") && worksheet.column("Grade")) {
    const Column maximum = worksheet.column("Maximum grade");
    return {.status = worksheet.column("Status"),
            .team = worksheet.column("Group"),
            .grade = worksheet.column("Grade"),
            .maximum = maximum ? maximum : worksheet.column("Scale"),
            .submitted = worksheet.column("Last modified (submission)"),
            .graded = worksheet.column("Last modified (grade)"),
            .comments = worksheet.column("Feedback comments")};
  }
  const Column maximum = maximum_column(worksheet);
  if (!maximum) return {};
  WorksheetColumns columns{
      .status = *maximum - 2, .team = *maximum - 2, .grade = *maximum - 1, .maximum = maximum};
  // The headings of the two times differ only in a word in brackets.
  std::vector<std::size_t> times;
  for (std::size_t column = *maximum + 1; column < worksheet.headings().size(); ++column) {
    if (folded(worksheet.headings()[column]).ends_with(')')) times.push_back(column);
  }
  if (times.size() == 2) {
    columns.submitted = times.front();
    columns.graded = times.back();
    // Of Moodle's own kinds of feedback, only this one has a column.
    if (times.back() + 2 == worksheet.headings().size()) columns.comments = times.back() + 1;
  }
  return columns;
}

}  // namespace workbook
