#include "teach/gradebook/upload.hpp"

#include <algorithm>
#include <stdexcept>

#include "teach/sheets/worksheet.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/times.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

// Canvas takes each cell that differs from today's score for a change, so another assignment's
// column would undo all that was graded since the export.
void keep_canvas_columns(const Roster& gradebook, std::size_t filled, std::vector<Row>& rows) {
  std::vector<std::size_t> columns;
  for (const char* heading : {"Student", "LastName", "FirstName", "ID", "SIS User ID",
                              "SIS Login ID", "Integration ID", "Root Account", "Section"}) {
    if (const Column column = gradebook.column(heading)) columns.push_back(*column);
  }
  columns.push_back(filled);
  for (Row& row : rows) {
    Row kept;
    for (const std::size_t column : columns) kept.push_back(row[column]);
    row = std::move(kept);
  }
}

bool is_same_grade(const std::string& a, const std::string& b) {
  const auto first = parse_number(a);
  const auto second = parse_number(b);
  return first && second ? first->value == second->value : a == b;
}

struct EarlierRow {
  std::string grade{};
  std::string date{};
};

std::map<std::string, EarlierRow> rows_in(const std::string& upload) {
  std::map<std::string, EarlierRow> rows;
  try {
    const Roster earlier = parse_roster(upload, "");
    if (earlier.site != Site::moodle) return rows;
    const WorksheetColumns columns = worksheet_columns(earlier);
    for (const auto& [person, row] : earlier.students)
      rows[person.ids.front()] = {earlier.cell(row, columns.grade),
                                  earlier.cell(row, columns.graded)};
  } catch (const std::runtime_error&) {
    rows.clear();  // There was none.
  }
  return rows;
}

// Moodle passes over a row whose date is older than its own grade, or is not in English. So a row
// that changes an earlier grade gets today's date. The other rows keep theirs, and so cannot undo a
// grade that was given by hand since the export.
void date_changed_rows(const Roster& worksheet, std::size_t column, const NewCells& cells,
                       const std::string& earlier, std::vector<Row>& rows) {
  const Column graded = worksheet_columns(worksheet).graded;
  if (!graded) return;
  const bool english = worksheet.column("Identifier").has_value();
  const std::string now =
      time_text(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
  std::map<std::string, EarlierRow> uploaded = rows_in(earlier);
  for (const auto& [person, row] : worksheet.students) {
    if (!cells.contains(row)) continue;
    const auto changes = [&cell = cells.at(row)](const std::string& grade) {
      return !grade.empty() && !is_same_grade(grade, cell);
    };
    const EarlierRow& before = uploaded[person.ids.front()];
    const std::string date = worksheet.cell(row, graded);
    const bool unreadable = !english && date.find_first_of(kDigits) != std::string::npos;
    const bool was_dated = parse_time(before.date).has_value();
    if (was_dated) rows[row][*graded] = before.date;
    if (changes(before.grade) ||
        (unreadable && !was_dated && !is_same_grade(worksheet.cell(row, column), cells.at(row))))
      rows[row][*graded] = now;
  }
}

// Moodle takes a comment for HTML. Ours stands in brackets, so that a regrade replaces only that,
// and keeps what the instructor has written.
void write_comment(const std::string& comment, std::string& cell) {
  constexpr std::string_view kStart = "[Workbook: ";
  static const std::map<char, std::string> replaced = {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"},
                                                       {'[', "("},     {']', ")"},    {'\n', " "}};
  std::string ours(kStart);
  for (const char c : comment) ours += replaced.contains(c) ? replaced.at(c) : std::string(1, c);
  ours += ']';
  const std::size_t start = cell.find(kStart);
  const std::size_t end = cell.find(']', start);
  if (end != std::string::npos) {
    cell.replace(start, end + 1 - start, ours);
  } else {
    cell += (cell.empty() ? "" : " ") + ours;
  }
}

}  // namespace

std::string upload_text(const Roster& gradebook, std::size_t column, const NewCells& cells,
                        const NewCells& comments, const std::string& maximum,
                        const std::string& earlier) {
  Sheet sheet = gradebook.sheet;
  std::vector<Row>& rows = sheet.rows;
  for (Row& row : rows) row.resize(std::max(row.size(), gradebook.headings().size()));
  for (const auto& [row, cell] : cells) rows[row][column] = cell;
  for (const RosterEntry& student : gradebook.students) {
    for (const std::size_t name : gradebook.name_columns)
      rows[student.row][name] = as_text_cell(rows[student.row][name]);
  }
  if (gradebook.site == Site::moodle) {
    date_changed_rows(gradebook, column, cells, earlier, rows);
    if (const Column place = worksheet_columns(gradebook).comments; place && place != column) {
      for (const auto& [row, comment] : comments) write_comment(comment, rows[row][*place]);
    }
  }
  if (gradebook.site == Site::canvas) {
    // Canvas knows that row only in English, and would set the maximum to 1 for "1,000".
    if (const auto row = gradebook.points_row) {
      rows[*row][gradebook.name_columns.front()] = "    Points Possible";
      if (parse_number(rows[*row][column]).value_or(WrittenNumber{.ambiguous = true}).ambiguous)
        rows[*row][column] = maximum;
    }
    keep_canvas_columns(gradebook, column, rows);
  }
  // The sites take no title above the headings, nothing below the students, and no tabs.
  rows.resize(gradebook.students.back().row + 1);
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(gradebook.header));
  if (sheet.delimiter == '\t') sheet.delimiter = ',';
  return sheet_text(sheet);
}

}  // namespace workbook
