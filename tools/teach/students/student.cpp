#include "teach/students/student.hpp"

#include <fmt/format.h>

#include "teach/students/matching.hpp"

namespace workbook {

std::vector<SheetMatch> match_students(const std::vector<Student>& students, const Roster& sheet) {
  std::vector<SheetMatch> matches;
  std::vector<Person> people;
  std::vector<Person> enrolled;
  for (std::size_t i = 0; i < students.size(); ++i) {
    const Student& student = students[i];
    if (!student.handed_in && student.adjustments.empty()) continue;
    people.insert(people.end(), student.people.begin(), student.people.end());
    enrolled.insert(enrolled.end(), student.enrolled.begin(), student.enrolled.end());
    enrolled.resize(people.size());
    matches.resize(people.size(), {i});
  }
  const auto direct = match(people, sheet);
  const auto by_way_of_the_roster = match(enrolled, sheet);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    // A roster's numbers are not those of a worksheet's participants.
    const bool direct_only = direct[i] || sheet.site == Site::moodle;
    matches[i].entry = direct_only ? direct[i] : by_way_of_the_roster[i];
  }
  return matches;
}

std::string adjustment_lines(const Student& student, const std::string& exercise) {
  return fmt::format("[[adjustments]]\nstudent = {}\n{}score = POINTS\nreason = \"WHY\"",
                     in_quotes(student.key),
                     exercise.empty() ? "" : "exercise = " + in_quotes(exercise) + "\n");
}

}  // namespace workbook
