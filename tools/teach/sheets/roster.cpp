#include "teach/sheets/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "teach/sheets/worksheet.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Headings = std::vector<std::string>;

constexpr std::size_t kMostTitleRows = 20;
constexpr std::size_t kShortestWord = 5;  // For "participant", in bytes.

// The best id to show comes first.
const Headings kIdHeadings = split(
    "id identifier canvasuserid sisuserid studentid sid idnumber studentnumber studentno "
    "matriculationnumber matrikelnummer rollnumber rollno 学号 學號 学籍番号 학번 userid "
    "sisloginid "
    "loginid netid username login githubusername rosteridentifier studentrepositoryname email "
    "emailaddress",
    ' ');
const Headings kNameHeadings = split("name student fullname studentname 姓名 氏名 이름 성명", ' ');
const Headings kNamePartHeadings = split("firstname givenname lastname surname familyname", ' ');
const Headings kTeamHeadings = split("group groupname team teamname", ' ');
const Headings kTimeHeadings = split(
    "handedin submitted submittedat submissiontime submissiontimestamp submissiondate "
    "datesubmitted timesubmitted lastmodifiedsubmission",
    ' ');
const Headings kSummaryWords = split("average averages mean median total totals count", ' ');

bool is_among(const Headings& all, const std::string& word) {
  return std::find(all.begin(), all.end(), word) != all.end();
}

std::ptrdiff_t known_headings(const Row& row, const std::string& id_heading = "") {
  return std::count_if(row.begin(), row.end(), [&](const std::string& cell) {
    const std::string bare = letters_of(cell);
    return is_among(kIdHeadings, bare) || is_among(kNameHeadings, bare) ||
           is_among(kNamePartHeadings, bare) || (!bare.empty() && bare == letters_of(id_heading));
  });
}

bool is_blank_row(const Row& row) {
  return std::all_of(row.begin(), row.end(),
                     [](const std::string& cell) { return folded(cell).empty(); });
}

// The number in "Participant 70412", in any language; "" if the cell is not of that form.
std::string participant_in(const std::string& cell) {
  const std::size_t digits = cell.find_first_of(kDigits);
  return digits != 0 && digits != std::string::npos && is_number(cell.substr(digits))
             ? cell.substr(digits)
             : "";
}

std::size_t header_of(const std::vector<Row>& rows, const std::string& id_heading) {
  std::size_t header = std::find_if_not(rows.begin(), rows.end(), is_blank_row) - rows.begin();
  if (header == rows.size()) throw std::runtime_error("it is empty");
  for (std::size_t row = header; row < std::min(rows.size(), kMostTitleRows); ++row) {
    if (known_headings(rows[row], id_heading) > known_headings(rows[header], id_heading))
      header = row;
  }
  return header;
}

// Under the right delimiter, the headings come apart and no row is longer than they are.
Roster best_reading(std::string_view text, const std::string& id_heading) {
  std::optional<Roster> best;
  std::tuple<std::ptrdiff_t, std::size_t, bool> best_fit;
  std::string fault;
  for (const char delimiter : {',', ';', '\t'}) {
    Roster roster;
    try {
      roster.sheet = parse_sheet(text, delimiter);
      roster.header = header_of(roster.sheet.rows, id_heading);
    } catch (const std::runtime_error& error) {
      fault = error.what();
      continue;
    }
    const std::vector<Row>& rows = roster.sheet.rows;
    const std::size_t width = roster.headings().size();
    const std::tuple fit{
        known_headings(roster.headings(), id_heading), width,
        std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return row.size() <= width; })};
    if (best && fit <= best_fit) continue;
    best = std::move(roster);
    best_fit = fit;
  }
  if (!best || (!fault.empty() && std::get<0>(best_fit) == 0 && std::get<1>(best_fit) == 1))
    throw std::runtime_error(fault);
  return *best;
}

std::vector<std::size_t> columns_of(const Roster& roster, const Headings& headings) {
  std::vector<std::size_t> columns;
  for (const std::string& heading : headings) {
    if (const Column column = roster.column(heading)) columns.push_back(*column);
  }
  return columns;
}

Column first_column_of(const Roster& roster, const Headings& headings) {
  const std::vector<std::size_t> columns = columns_of(roster, headings);
  return columns.empty() ? Column() : columns.front();
}

// Moodle translates its worksheet, so only the cells of its first column give it away. Some languages
// head that "ID", as a plain roster does, whose ids may start with a letter or two.
bool is_worksheet(const Roster& roster, std::size_t column) {
  const std::vector<Row>& rows = roster.sheet.rows;
  const std::string heading = letters_of(roster.cell(roster.header, column));
  const bool english = heading == "identifier";
  const bool translated =
      (heading == "id" && known_headings(roster.headings()) == 1) || known_headings({heading}) == 0;
  if (!english && (!translated || roster.headings().size() < 3)) return false;
  std::size_t participants = 0;
  for (std::size_t row = roster.header + 1; row < rows.size(); ++row) {
    const std::string cell = roster.cell(row, column);
    const std::string number = participant_in(cell);
    if (!number.empty() && (english || cell.size() >= number.size() + kShortestWord))
      ++participants;
  }
  const auto filled = std::count_if(rows.begin() + static_cast<std::ptrdiff_t>(roster.header) + 1,
                                    rows.end(), [](const Row& row) { return !is_blank_row(row); });
  return 2 * participants > static_cast<std::size_t>(filled);
}

void find_columns(Roster& roster, const std::string& id_heading) {
  roster.id_columns = columns_of(roster, kIdHeadings);
  roster.name_columns = columns_of(roster, kNameHeadings);
  roster.name_columns.resize(std::min<std::size_t>(roster.name_columns.size(), 1));
  if (roster.name_columns.empty()) roster.name_columns = columns_of(roster, kNamePartHeadings);
  roster.team_column = first_column_of(roster, kTeamHeadings);
  roster.time_column = first_column_of(roster, kTimeHeadings);
  const Column named = id_heading.empty() ? Column() : roster.column(id_heading);
  const std::size_t first = roster.column("identifier").value_or(0);
  if (roster.column("id") && roster.column("section") &&
      (roster.column("Student") ||
       (roster.column("LastName") == 0U && roster.column("id") == 2U))) {
    roster.site = Site::canvas;
  } else if (named != first && is_worksheet(roster, first)) {
    roster.site = Site::moodle;
    std::erase(roster.id_columns, first);
    roster.id_columns.insert(roster.id_columns.begin(), first);
  }
  if (named) {
    std::vector<std::size_t>& ids = roster.id_columns;
    ids.insert(roster.site == Site::none ? ids.begin() : ids.end(), *named);
  }
  if (roster.id_columns.empty() && roster.name_columns.empty())
    throw std::runtime_error(
        "no column has a heading such as ID, Name or Email. Which column has the students' ids? "
        "Give --id-column one of these:\n    " +
        clean_text(join(roster.headings(), "\n    ")));
}

Person person_in(const Roster& roster, std::size_t row) {
  Person person{.site = roster.site};
  for (const std::size_t column : roster.name_columns)
    person.name += " " + roster.cell(row, column);
  person.name = std::string(trim(person.name));
  for (const std::size_t column : roster.id_columns) {
    const bool is_first = column == roster.id_columns.front();
    std::string id = roster.cell(row, column);
    if (roster.site == Site::moodle && is_first) id = participant_in(id);
    // A program that takes ids for numbers may write "48213.0".
    if (id.ends_with(".0") && is_number(id.substr(0, id.size() - 2))) id.resize(id.size() - 2);
    if (!words_of(id).empty()) person.ids.push_back(id);
  }
  return person;
}

bool is_summary(const std::string& cell) {
  const std::vector<std::string> words = words_of(folded(cell));
  return !words.empty() && (is_among(kSummaryWords, words.front()) ||
                            (words.front() == "class" && is_among(kSummaryWords, words.back())));
}

// Below the students there may be an average, a count or a remark. Those lack what the students have.
void take_off_footer(Roster& roster) {
  std::vector<RosterEntry>& students = roster.students;
  const auto is_complete = [](const RosterEntry& entry) {
    const auto& [name, ids, site] = entry.person;
    return !name.empty() && !ids.empty() && !is_summary(ids.front());
  };
  const auto first_odd = std::find_if_not(students.begin(), students.end(), is_complete);
  const bool all_above_complete =
      first_odd != students.begin() && std::none_of(first_odd, students.end(), is_complete);
  const auto is_footer = [&](const Person& person) {
    const std::string id = person.ids.empty() ? "" : person.ids.front();
    const bool odd_id = id.empty() || id.find_first_of(" :") != std::string::npos;
    return is_summary(id) || (id.empty() && is_summary(person.name)) ||
           (all_above_complete && odd_id && (id.empty() || person.name.empty()));
  };
  while (!students.empty() && is_footer(students.back().person)) {
    roster.footer_rows.insert(roster.footer_rows.begin(), students.back().row);
    students.pop_back();
  }
}

void require_distinct_ids(const Roster& roster) {
  std::map<std::string, std::size_t> row_of_id;
  for (const auto& [person, row] : roster.students) {
    if (person.ids.empty() || is_rounded_id(person.ids.front())) continue;
    const auto [first, fresh] = row_of_id.try_emplace(person.ids.front(), row);
    if (!fresh)
      throw std::runtime_error(fmt::format("rows {} and {} both have the id {}", first->second + 1,
                                           row + 1, first->first));
  }
}

// Canvas has rows about its columns, which have no id. That of the points may be translated.
bool is_points_row(const Roster& roster, std::size_t row, const Person& person) {
  const Row& cells = roster.sheet.rows[row];
  if (letters_of(person.name) == "pointspossible" || letters_of(cells.front()) == "pointspossible")
    return true;
  return roster.site == Site::canvas && person.ids.empty() && !person.name.empty() &&
         roster.students.empty() && !roster.points_row &&
         roster.cell(row, roster.column("section")).empty() &&
         std::any_of(cells.begin(), cells.end(),
                     [](const std::string& cell) { return parse_number(cell).has_value(); });
}

void read_students(Roster& roster) {
  const std::vector<Row>& rows = roster.sheet.rows;
  const Row& headings = roster.headings();
  for (std::size_t row = roster.header + 1; row < rows.size(); ++row) {
    if (rows[row].size() > headings.size() &&
        !is_blank_row({rows[row].begin() + std::ssize(headings), rows[row].end()}))
      throw std::runtime_error(
          fmt::format("row {} has more cells than there are headings. Does a name with a comma "
                      "lack its quotes?",
                      row + 1));
    const Person person = person_in(roster, row);
    if (is_points_row(roster, row, person)) roster.points_row = row;
    const bool nobody = person.ids.empty() && (person.name.empty() || roster.site != Site::none);
    if (!nobody && roster.points_row != row && rows[row] != headings)
      roster.students.push_back({person, row});
  }
  take_off_footer(roster);
  if (roster.students.empty()) throw std::runtime_error("it lists nobody");
  require_distinct_ids(roster);
}

}  // namespace

Column Roster::column(std::string_view heading) const {
  const std::string wanted = letters_of(heading);
  for (std::size_t i = 0; i < headings().size(); ++i) {
    if (letters_of(headings()[i]) == wanted) return i;
  }
  return std::nullopt;
}

std::string Roster::cell(std::size_t row, Column column) const {
  if (!column || *column >= sheet.rows[row].size()) return "";
  std::string text = clean_text(sheet.rows[row][*column]);
  for (std::size_t at = 0; (at = text.find("\u00A0", at)) != std::string::npos;)
    text.replace(at, 2, " ");
  return std::string(trim(text));
}

Roster parse_roster(std::string_view text, const std::string& file, const std::string& id_heading) {
  try {
    const std::vector<std::string_view> lines = lines_of(text);
    if (const auto bad = std::find_if_not(lines.begin(), lines.end(), is_utf8); bad != lines.end())
      throw std::runtime_error(
          fmt::format("line {} is not UTF-8 text. Save the file as \"CSV UTF-8\", or as .xlsx.",
                      bad - lines.begin() + 1));
    Roster roster = best_reading(text, id_heading);
    roster.file = file;
    find_columns(roster, id_heading);
    read_students(roster);
    if (roster.site == Site::moodle) {
      const WorksheetColumns columns = worksheet_columns(roster);
      if (!roster.team_column) roster.team_column = columns.team;
      roster.time_column = columns.submitted;
    }
    return roster;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", file, error.what()));
  }
}

bool is_rounded_id(const std::string& id) {
  const std::size_t exponent = lower_case(id).find("e+");
  return exponent != std::string::npos && is_number(id.substr(exponent + 2)) &&
         parse_number(id.substr(0, exponent));
}

}  // namespace workbook
