#include "teach/students/roster_ids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "teach/students/matching.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

void require_whole_ids(const Roster& roster, const std::set<std::string>& wanted) {
  std::map<std::string, std::string> without_zeros;
  for (const std::string& id : wanted) {
    if (is_number(id) && id.starts_with('0'))
      without_zeros[id.substr(std::min(id.find_first_not_of('0'), id.size()))] = id;
  }
  without_zeros.erase("");
  std::vector<std::string> damaged;
  for (const auto& [person, row] : roster.students) {
    for (const std::string& id : person.ids) {
      if (is_rounded_id(id) && (id == person.ids.front() || !wanted.empty()))
        damaged.push_back(fmt::format("row {} has {}", row + 1, id));
      if (without_zeros.contains(id))
        damaged.push_back(fmt::format("row {} has {} for {}", row + 1, id, without_zeros.at(id)));
    }
  }
  if (damaged.empty()) return;
  throw std::runtime_error(
      fmt::format("{}: a spreadsheet has taken ids for numbers, and damaged them:\n    {}\nUse the "
                  "file as it was exported, or import that column as text.",
                  roster.file, shorten(join(damaged, "\n    "), 1000)));
}

void require_known_column(const Roster& roster, const std::set<std::string>& wanted,
                          std::size_t unmatched) {
  for (std::size_t column = 0; column < roster.headings().size(); ++column) {
    const auto is_it = [&](std::size_t other) { return other == column; };
    if (std::any_of(roster.id_columns.begin(), roster.id_columns.end(), is_it) ||
        std::any_of(roster.name_columns.begin(), roster.name_columns.end(), is_it))
      continue;
    std::set<std::string> distinct;
    for (const RosterEntry& student : roster.students)
      distinct.insert(folded(roster.cell(student.row, column)));
    const std::size_t hits = std::count_if(distinct.begin(), distinct.end(),
                                           [&](const auto& cell) { return wanted.contains(cell); });
    if (2 * hits > unmatched && 10 * distinct.size() > 9 * roster.students.size())
      throw std::runtime_error(
          fmt::format("{0}: which column has the students' ids? The download's seem to be under "
                      "\"{1}\". If so, add --id-column \"{1}\"",
                      roster.file, roster.cell(roster.header, column)));
  }
}

}  // namespace

void require_usable_ids(const Roster& roster, const std::vector<Person>& unmatched) {
  std::set<std::string> wanted;
  for (const Person& person : unmatched) {
    for (std::string& id : possible_ids(person)) wanted.insert(std::move(id));
  }
  require_whole_ids(roster, wanted);
  if (roster.site == Site::none) require_known_column(roster, wanted, unmatched.size());
}

}  // namespace workbook
