#include "teach/students/matching.hpp"

#include <algorithm>
#include <map>

#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

using RosterIndex = std::map<std::string, std::vector<std::size_t>>;

class Matcher {
 public:
  explicit Matcher(const Roster& roster) : roster_(roster) {
    for (std::size_t i = 0; i < roster.students.size(); ++i) {
      const Person& student = roster.students[i].person;
      for (const std::string& id : student.ids) add(by_any_id_[folded(id)], i);
      if (!student.ids.empty()) add(by_first_id_[folded(student.ids.front())], i);
      for (const std::string& spelling : spellings_of(student.name)) add(by_name_[spelling], i);
    }
  }

  [[nodiscard]] bool has_site_ids_of(const Person& person) const {
    return person.site != Site::none && person.site == roster_.site;
  }

  [[nodiscard]] std::optional<std::size_t> by_id(const Person& person) const {
    std::vector<std::string> ids = possible_ids(person);
    // A student's name does not end in another's id.
    if (person.ids.empty() && !namesakes_of(person).empty()) ids.resize(1);
    const RosterIndex& index = has_site_ids_of(person) ? by_first_id_ : by_any_id_;
    // Moodle numbers users, participants and teams apart, so its numbers can agree by chance.
    const bool by_chance =
        person.site == Site::moodle || (roster_.site == Site::moodle && !person.ids.empty());
    for (const std::string& id : ids) {
      const auto entry = index.find(id);
      if (entry == index.end() || entry->second.size() != 1) continue;
      const std::size_t found = entry->second.front();
      if (!by_chance || could_be_one(person, roster_.students[found].person)) return found;
    }
    return std::nullopt;
  }

  // Two are enough to know that a name decides nothing.
  [[nodiscard]] std::set<std::size_t> namesakes_of(const Person& person) const {
    std::set<std::size_t> found;
    for (const std::string& spelling : spellings_of(person.name)) {
      const auto entry = by_name_.find(spelling);
      if (entry != by_name_.end()) found.insert({entry->second.front(), entry->second.back()});
    }
    return found;
  }

 private:
  static void add(std::vector<std::size_t>& students, std::size_t student) {
    if (students.empty() || students.back() != student) students.push_back(student);
  }

  const Roster& roster_;
  RosterIndex by_any_id_;
  RosterIndex by_first_id_;
  RosterIndex by_name_;
};

}  // namespace

std::set<std::string> spellings_of(const std::string& name) {
  std::vector<std::string> words = words_of(folded(name));
  std::set<std::string> spellings;
  for (std::size_t turn = 0; turn < words.size(); ++turn) {
    spellings.insert(join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return spellings;
}

bool could_be_one(const Person& a, const Person& b) {
  const std::vector<std::string> ours = words_of(folded(a.name));
  const std::vector<std::string> theirs = words_of(folded(b.name));
  return ours.empty() || theirs.empty() || spellings_of(b.name).contains(join(ours, "")) ||
         std::find_first_of(ours.begin(), ours.end(), theirs.begin(), theirs.end()) != ours.end();
}

std::vector<std::string> possible_ids(const Person& person) {
  std::vector<std::string> ids;
  ids.reserve(person.ids.size());
  for (const std::string& id : person.ids) ids.push_back(folded(id));
  for (std::string rest = person.ids.empty() ? folded(person.name) : ""; !rest.empty();
       rest.erase(0, std::min(rest.find_first_of("-_"), rest.size() - 1) + 1))
    ids.push_back(rest);
  return ids;
}

std::vector<std::optional<std::size_t>> match(const std::vector<Person>& people,
                                              const Roster& roster) {
  const Matcher matcher(roster);
  std::vector<std::optional<std::size_t>> matches;
  std::map<std::size_t, int> claims;
  std::vector<std::set<std::size_t>> namesakes(people.size());
  for (std::size_t i = 0; i < people.size(); ++i) {
    matches.push_back(matcher.by_id(people[i]));
    if (matches[i]) ++claims[*matches[i]];
    if (!matches[i] && !matcher.has_site_ids_of(people[i]))
      namesakes[i] = matcher.namesakes_of(people[i]);
    for (const std::size_t student : namesakes[i]) ++claims[student];
  }
  for (std::size_t i = 0; i < people.size(); ++i) {
    if (namesakes[i].size() == 1 && claims[*namesakes[i].begin()] == 1)
      matches[i] = *namesakes[i].begin();
  }
  return matches;
}

}  // namespace workbook
