#include "teach/intake/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLargestRoster = 16 << 20;
constexpr std::size_t kMostTitleRows = 20;
constexpr std::size_t kShortestWord = 5;  // For "participant", in bytes.

// The best id to show comes first.
constexpr std::array kIdHeadings = {"id",
                                    "identifier",
                                    "sisuserid",
                                    "studentid",
                                    "sid",
                                    "idnumber",
                                    "studentnumber",
                                    "userid",
                                    "sisloginid",
                                    "username",
                                    "login",
                                    "githubusername",
                                    "rosteridentifier",
                                    "studentrepositoryname",
                                    "email",
                                    "emailaddress"};
constexpr std::array kNameHeadings = {"name", "student", "fullname", "studentname"};
constexpr std::array kNamePartHeadings = {"firstname", "givenname", "lastname", "surname",
                                          "familyname"};

std::string bare_heading(std::string_view heading) {
  return join(words_of(folded(heading)), "");
}

std::ptrdiff_t known_headings(const Row& row) {
  return std::count_if(row.begin(), row.end(), [](const std::string& cell) {
    const std::string bare = bare_heading(cell);
    const auto among = [&](const auto& all) {
      return std::find(all.begin(), all.end(), bare) != all.end();
    };
    return among(kIdHeadings) || among(kNameHeadings) || among(kNamePartHeadings);
  });
}

bool is_blank_row(const Row& row) {
  return std::all_of(row.begin(), row.end(),
                     [](const std::string& cell) { return folded(cell).empty(); });
}

// The number in "Participant 70412", in any language; "" if the cell is not of that form.
std::string participant_in(const std::string& cell) {
  const std::size_t digits = cell.find_first_of("0123456789");
  return digits != 0 && digits != std::string::npos && is_number(trim(cell.substr(digits)))
             ? std::string(trim(cell.substr(digits)))
             : "";
}

// Under the right delimiter, the headings come apart and no row is longer than they are.
Roster best_reading(std::string_view text) {
  std::optional<Roster> best;
  std::tuple<std::ptrdiff_t, std::size_t, bool> best_fit;
  std::string fault;
  for (const char delimiter : {',', ';', '\t'}) {
    Roster roster;
    try {
      roster.sheet = parse_sheet(text, delimiter);
    } catch (const std::runtime_error& error) {
      fault = error.what();
      continue;
    }
    const std::vector<Row>& rows = roster.sheet.rows;
    if (rows.empty()) throw std::runtime_error("it is empty");
    for (std::size_t row = 0; row < std::min(rows.size(), kMostTitleRows); ++row) {
      if (known_headings(rows[row]) > known_headings(rows[roster.header])) roster.header = row;
    }
    const std::size_t width = rows[roster.header].size();
    const std::tuple fit{
        known_headings(rows[roster.header]), width,
        std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return row.size() <= width; })};
    if (best && fit <= best_fit) continue;
    best = std::move(roster);
    best_fit = fit;
  }
  if (!best || (!fault.empty() && std::get<0>(best_fit) == 0 && std::get<1>(best_fit) == 1))
    throw std::runtime_error(fault);
  return *best;
}

template <typename Headings>
std::vector<std::size_t> columns_of(const Roster& roster, const Headings& headings) {
  std::vector<std::size_t> columns;
  for (const char* heading : headings) {
    if (const auto column = roster.column(heading)) columns.push_back(*column);
  }
  return columns;
}

// Moodle translates its worksheet, so only the cells of its first column give it away. Some languages
// head that "ID", as a plain roster does, whose ids may start with a letter or two.
bool is_worksheet(const Roster& roster, std::size_t column) {
  const std::vector<Row>& rows = roster.sheet.rows;
  const std::string heading = bare_heading(roster.cell(roster.header, column));
  const bool headed_id = heading == "id" && known_headings(rows[roster.header]) == 1;
  const bool translated = headed_id || known_headings({heading}) == 0;
  if (heading != "identifier" && (!translated || rows[roster.header].size() < 3)) return false;
  for (std::size_t row = roster.header + 1; row < rows.size(); ++row) {
    if (is_blank_row(rows[row])) continue;
    const std::string cell = roster.cell(row, column);
    const std::string number = participant_in(cell);
    if (number.empty() || (headed_id && cell.size() < number.size() + kShortestWord)) return false;
  }
  return rows.size() > roster.header + 1;
}

Person person_in(const Roster& roster, std::size_t row,
                 const std::vector<std::size_t>& id_columns) {
  const auto text = [&](std::size_t column) {
    return std::string(trim(clean_text(roster.cell(row, column))));
  };
  Person person;
  for (const std::size_t column : roster.name_columns) person.name += " " + text(column);
  person.name = std::string(trim(person.name));
  for (const std::size_t column : id_columns) {
    const bool participant = roster.site == Site::moodle && person.ids.empty();
    if (!text(column).empty())
      person.ids.push_back(participant ? participant_in(text(column)) : text(column));
  }
  return person;
}

void read_students(Roster& roster) {
  std::vector<std::size_t> id_columns = columns_of(roster, kIdHeadings);
  roster.name_columns = columns_of(roster, kNameHeadings);
  roster.name_columns.resize(std::min<std::size_t>(roster.name_columns.size(), 1));
  if (roster.name_columns.empty()) roster.name_columns = columns_of(roster, kNamePartHeadings);
  if ((roster.column("Student") == 0U || roster.column("LastName") == 0U) && roster.column("id") &&
      roster.column("section") && roster.name_columns.size() == roster.column("id")) {
    roster.site = Site::canvas;
  } else if (const std::size_t column = roster.column("identifier").value_or(0);
             is_worksheet(roster, column)) {
    roster.site = Site::moodle;
    id_columns.insert(id_columns.begin(), column);
  }
  if (id_columns.empty() && roster.name_columns.empty())
    throw std::runtime_error("no column has a heading such as ID, Name or Email");

  const std::vector<Row>& rows = roster.sheet.rows;
  const Row& headings = rows[roster.header];
  std::map<std::string, std::size_t> row_of_id;
  for (std::size_t row = roster.header + 1; row < rows.size(); ++row) {
    if (rows[row].size() > headings.size() &&
        !is_blank_row({rows[row].begin() + std::ssize(headings), rows[row].end()}))
      throw std::runtime_error(
          fmt::format("row {} has more cells than there are headings. Does a name with a comma "
                      "lack its quotes?",
                      row + 1));
    if (bare_heading(roster.cell(row, 0)) == "pointspossible") roster.points_row = row;
    const Person person = person_in(roster, row, id_columns);
    // Canvas has rows about its columns, which have no id.
    const bool nobody = person.ids.empty() && (person.name.empty() || roster.site == Site::canvas);
    if (nobody || roster.points_row == row || rows[row] == headings) continue;
    if (!person.ids.empty()) {
      const auto [first, fresh] = row_of_id.try_emplace(person.ids.front(), row);
      if (!fresh)
        throw std::runtime_error(fmt::format("rows {} and {} both have the id {}",
                                             first->second + 1, row + 1, first->first));
    }
    roster.students.push_back({person, row});
  }
  if (roster.students.empty()) throw std::runtime_error("it lists nobody");
}

}  // namespace

std::optional<std::size_t> Roster::column(std::string_view heading) const {
  const Row& headings = sheet.rows[header];
  const std::string wanted = bare_heading(heading);
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (bare_heading(headings[i]) == wanted) return i;
  }
  return std::nullopt;
}

std::string Roster::cell(std::size_t row, std::size_t column) const {
  return column < sheet.rows[row].size() ? sheet.rows[row][column] : "";
}

Roster parse_roster(std::string_view text, const std::string& file) {
  try {
    const std::vector<std::string_view> lines = lines_of(text);
    if (const auto bad = std::find_if_not(lines.begin(), lines.end(), is_utf8); bad != lines.end())
      throw std::runtime_error(fmt::format(
          "line {} is not UTF-8 text. Save the file as \"CSV UTF-8\".", bad - lines.begin() + 1));
    Roster roster = best_reading(text);
    roster.file = file;
    read_students(roster);
    return roster;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", file, error.what()));
  }
}

Roster load_roster(const fs::path& file) {
  if (fs::is_regular_file(file) && fs::file_size(file) > kLargestRoster)
    throw std::runtime_error(fmt::format("{} has more than the {} MiB that a roster may have",
                                         to_text(file), kLargestRoster >> 20));
  return parse_roster(read_file(file), to_text(file));
}

}  // namespace workbook
