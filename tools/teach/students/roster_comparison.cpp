#include "teach/students/roster_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "teach/students/matching.hpp"
#include "teach/students/roster_ids.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

class RosterComparison {
 public:
  RosterComparison(const Roster& roster, Class& all)
      : roster_(roster), class_(all), submissions_of_(roster.students.size()) {
    for (const RosterEntry& entry : roster.students) listed_.merge(spellings_of(entry.person.name));
  }

  void match_submissions(const std::vector<bool>& settled) {
    std::vector<Person> people;
    for (const Student& student : class_.students)
      people.insert(people.end(), student.people.begin(), student.people.end());
    const auto matches = match(people, roster_);
    std::vector<Person> unmatched;
    std::size_t teams = std::count(settled.begin(), settled.end(), true);
    for (std::size_t i = 0; i < people.size(); ++i) {
      if (matches[i] && is_named_after_a_team(people[i], *matches[i])) ++teams;
      if (matches[i]) ++submissions_of_[*matches[i]];
      if (!matches[i]) unmatched.push_back(people[i]);
    }
    has_teams_ = 2 * teams >= settled.size();  // A few students may have changed their names.
    require_usable_ids(roster_, unmatched);
    auto next = matches.begin();
    for (std::size_t i = 0; i < class_.students.size(); ++i) {
      Student& student = class_.students[i];
      std::vector<Person> shown = student.people;
      for (Person& person : shown) {
        if (!settled[i]) look_for_owners(person, *next, student);
        add_enrolled(*next++, person, student);
      }
      student.label = label_of(shown);
    }
  }

  void add_absent(std::size_t exercises) {
    for (std::size_t i = 0; i < roster_.students.size(); ++i) {
      if (submissions_of_[i] > 0) continue;
      const Person& person = roster_.students[i].person;
      Student student{.label = label_of(person), .people = {person}, .handed_in = false};
      const std::optional<Review> undecided = possible_submission_of(person);
      if (!undecided) student.reviews = {{"Nothing was handed in."}};
      student.work.assign(exercises, {.undecided = undecided});
      class_.students.push_back(std::move(student));
    }
  }

 private:
  void add_enrolled(std::optional<std::size_t> entry, Person& shown, Student& student) const {
    student.enrolled.push_back(entry ? roster_.students[*entry].person : Person{});
    const Person& enrolled = student.enrolled.back();
    if (!shown.ids.empty() && !enrolled.name.empty()) shown.name = enrolled.name;
    if (entry && submissions_of_[*entry] > 1)
      student.reviews.push_back(
          {fmt::format("{} has more submissions than this one.", label_of(enrolled))});
  }

  static std::string key_in_course_file(const Person& person) {
    return in_quotes(person.ids.empty() ? person.name : person.ids.front());
  }

  // Canvas names a team's file after the team, with the id of one member.
  [[nodiscard]] bool is_named_after_a_team(const Person& person, std::size_t entry) const {
    return person.site == Site::canvas && !could_be_one(person, roster_.students[entry].person);
  }

  void look_for_owners(const Person& person, std::optional<std::size_t> entry, Student& student) {
    const std::string lines =
        fmt::format("[owners]\n{} = [\"STUDENT\"]", key_in_course_file(person));
    if (entry) {
      const Person& enrolled = roster_.students[*entry].person;
      if (!has_teams_ || !is_named_after_a_team(person, *entry)) return;
      student.reviews.push_back(
          {fmt::format("It is named {}, and may be a team's. Only {} gets its grade.", person.name,
                       label_of(enrolled)),
           fmt::format("[owners]\n{0} = [{0}, \"STUDENT\"]", key_in_course_file(person))});
      ownerless_.push_back(person);
      return;
    }
    const bool anonymous = person.site == Site::canvas && person.name.empty();
    student.reviews.push_back(
        {anonymous ? "Its id is anonymous, and fits no row. Download the submissions again once "
                     "Canvas shows the names, or say whose it is."
                   : fmt::format("{} is not in {}, or cannot be told from a namesake there.",
                                 label_of(person), roster_.file),
         lines});
    bool has_namesake = false;
    for (const std::string& spelling : spellings_of(person.name)) {
      if (!listed_.contains(spelling)) continue;
      has_namesake = true;
      by_name_.emplace(spelling, person);
    }
    const bool has_left = !anonymous && person.site == Site::canvas && roster_.site == Site::canvas;
    if (!has_namesake && !has_left) ownerless_.push_back(person);
  }

  [[nodiscard]] std::optional<Review> possible_submission_of(const Person& absent) const {
    const Person* owner = ownerless_.empty() ? nullptr : &ownerless_.front();
    std::size_t others = ownerless_.size();
    for (const std::string& spelling : spellings_of(absent.name)) {
      if (!by_name_.contains(spelling)) continue;
      owner = &by_name_.at(spelling);
      others = 1;
    }
    if (owner == nullptr) return std::nullopt;
    return Review{fmt::format("The submission {}{} may be theirs, or their team's.",
                              label_of(*owner), others > 1 ? ", or another without an owner," : ""),
                  fmt::format("[owners]\n{} = [\"STUDENT\"]  # all whose it is, or []",
                              key_in_course_file(*owner))};
  }

  const Roster& roster_;
  Class& class_;
  std::vector<int> submissions_of_;
  bool has_teams_ = false;
  std::set<std::string> listed_;           // The spellings of the roster's names.
  std::map<std::string, Person> by_name_;  // Submissions that only a namesake can own.
  std::vector<Person> ownerless_;          // Those that anyone can.
};

}  // namespace

void apply_roster(const Roster& roster, const std::vector<bool>& settled, std::size_t exercises,
                  Class& all) {
  RosterComparison comparison(roster, all);
  comparison.match_submissions(settled);
  comparison.add_absent(exercises);
  for (const std::size_t row : roster.footer_rows)
    all.reviews.push_back(
        {fmt::format("Row {} of {} was not taken for a student.", row + 1, roster.file)});
}

std::string label_of(const std::vector<Person>& people) {
  std::vector<std::string> labels;
  labels.reserve(people.size());
  for (const Person& person : people) labels.push_back(label_of(person));
  return join(labels, " & ");
}

}  // namespace workbook
