#include "teach/results/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "teach/intake/matching.hpp"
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
         std::any_of(roster.students.begin(), roster.students.end(), [&](const Enrolled& student) {
           return roster.cell(student.row, column).find_first_of("0123456789") != std::string::npos;
         });
}

std::size_t column_to_fill(const Roster& roster, const std::string& column,
                           const std::string& title) {
  const Row& headings = roster.sheet.rows[roster.header];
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

// Both sites take the last comma or dot for the decimal mark.
std::optional<double> number_in(std::string text) {
  text = std::string(trim(text));
  const std::size_t mark = std::min(text.find_last_of(".,"), text.size());
  std::string whole = text.substr(0, mark);
  std::erase_if(whole, [](char c) { return c == '.' || c == ',' || c == ' '; });
  const std::string fraction = "0" + text.substr(std::min(mark + 1, text.size()));
  if (!is_number(whole) || !is_number(fraction) || text.size() > 20) return std::nullopt;
  return std::stod(whole + "." + fraction.substr(1));
}

}  // namespace

Gradebook::Gradebook(Roster roster, const std::string& column, const std::string& title)
    : roster_(std::move(roster)), column_(column_to_fill(roster_, column, title)) {}

// A worksheet has the maximum beside the grade, whatever its language.
std::string Gradebook::cell_for(std::size_t row, double total, double max_total) const {
  std::string most;
  if (roster_.points_row) most = roster_.cell(*roster_.points_row, column_);
  if (roster_.site == Site::moodle)
    most = roster_.cell(row, roster_.column("Maximum grade").value_or(column_ + 1));
  const double out_of = number_in(most).value_or(0);
  std::string text = score_text(out_of > 0 && max_total > 0 ? total * out_of / max_total : total);
  const std::size_t mark = most.find_last_of(".,");
  if (mark != std::string::npos && most[mark] == ',')
    std::replace(text.begin(), text.end(), '.', ',');
  return text;
}

std::string Gradebook::filled(const Class& all, const std::vector<std::optional<double>>& totals,
                              double max_total, std::vector<std::string>& doubts) const {
  std::vector<Person> people;
  std::vector<Person> enrolled;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < all.students.size(); ++i) {
    if (!all.students[i].handed_in) continue;
    people.insert(people.end(), all.students[i].people.begin(), all.students[i].people.end());
    enrolled.insert(enrolled.end(), all.students[i].enrolled.begin(),
                    all.students[i].enrolled.end());
    enrolled.resize(people.size());
    owners.resize(people.size(), i);
  }
  auto matches = match(people, all.site, roster_);
  const auto by_way_of_the_roster = match(enrolled, Site::none, roster_);
  std::map<std::size_t, int> claims;
  for (std::size_t i = 0; i < people.size(); ++i) {
    // A roster's numbers are not those of a worksheet's participants.
    if (!matches[i] && roster_.site != Site::moodle) matches[i] = by_way_of_the_roster[i];
    ++claims[matches[i].value_or(roster_.students.size())];
  }

  Sheet sheet = roster_.sheet;
  std::vector<std::string> left_out;
  for (std::size_t i = 0; i < people.size(); ++i) {
    const std::optional<double>& total = totals[owners[i]];
    if (!matches[i] || claims[*matches[i]] > 1) left_out.push_back(all.students[owners[i]].label);
    if (!matches[i] || claims[*matches[i]] > 1 || !total) continue;
    const std::size_t row = roster_.students[*matches[i]].row;
    if (folded(roster_.cell(row, column_)) == "ex") continue;
    sheet.rows[row].resize(std::max(sheet.rows[row].size(), column_ + 1));
    sheet.rows[row][column_] = cell_for(row, *total, max_total);
  }
  if (!left_out.empty())
    doubts.push_back(fmt::format(
        "gradebook.csv lacks the totals of these, who have no row of their own in it: {}.",
        join(left_out, "; ")));
  for (const Enrolled& student : roster_.students) {
    for (const std::size_t column : roster_.name_columns) {
      if (column < sheet.rows[student.row].size())
        sheet.rows[student.row][column] = as_text_cell(roster_.cell(student.row, column));
    }
  }
  return sheet_text(sheet);
}

}  // namespace workbook
