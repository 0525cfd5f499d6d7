#include "teach/students/teams.hpp"

#include <fmt/format.h>

#include <map>

#include "teach/students/directory.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

using Members = std::map<std::size_t, std::vector<Person>>;  // By the submission's index.

Members named_in_course_file(const std::vector<Submission>& submissions,
                             const Assignment& assignment, const Roster* roster) {
  Members members;
  if (assignment.owners.empty()) return members;
  Directory handed_in;
  for (const Submission& submission : submissions)
    handed_in.add(label_of(submission.people.front()), submission.people);
  Directory listed;
  for (std::size_t i = 0; roster != nullptr && i < roster->students.size(); ++i)
    listed.add(label_of(roster->students[i].person), {roster->students[i].person});
  for (const auto& [given, students, source] : assignment.owners) {
    const std::optional<std::size_t> index = handed_in.find(given, source);
    if (!index || !submissions[*index].label.empty()) continue;
    std::vector<Person>& people = members[*index];
    for (const std::string& student : students) {
      const std::optional<std::size_t> row = listed.find(student, source);
      if (roster != nullptr && !row)
        throw std::runtime_error(
            fmt::format("{}: \"{}\" is not in {}", source, student, roster->file));
      people.push_back(row ? roster->students[*row].person : Person{.ids = {student}});
    }
  }
  return members;
}

void add_teams_of(const Roster& sheet, const std::vector<Submission>& submissions,
                  Members& members) {
  if (!sheet.team_column) return;
  std::map<std::string, std::vector<Person>> teams;
  for (const auto& [person, row] : sheet.students)
    teams[letters_of(sheet.cell(row, sheet.team_column))].push_back(person);
  teams.erase("");
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const auto team = teams.find(letters_of(submissions[i].people.front().name));
    if (team != teams.end() && submissions[i].label.empty()) members.try_emplace(i, team->second);
  }
}

}  // namespace

std::vector<bool> find_owners(std::vector<Submission>& submissions, const Assignment& assignment,
                              const Roster* roster, const std::vector<const Roster*>& sheets) {
  Members members = named_in_course_file(submissions, assignment, roster);
  for (const Roster* sheet : sheets) add_teams_of(*sheet, submissions, members);
  std::vector<bool> settled(submissions.size());
  for (auto& [index, people] : members) {
    settled[index] = true;
    if (people.empty()) continue;  // It is nobody's on the roster.
    submissions[index].aliases = std::move(submissions[index].people);
    submissions[index].people = std::move(people);
  }
  return settled;
}

}  // namespace workbook
