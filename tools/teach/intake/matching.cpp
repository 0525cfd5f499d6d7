#include "teach/intake/matching.hpp"

#include <algorithm>

namespace workbook {
namespace {

using Index = std::map<std::string, std::set<std::size_t>>;

template <typename Keys>
std::set<std::size_t> look_up(const Index& index, const Keys& keys) {
  std::set<std::size_t> found;
  for (const std::string& key : keys) {
    if (const auto entry = index.find(key); entry != index.end())
      found.insert(entry->second.begin(), entry->second.end());
  }
  return found;
}

// A plain folder's name may be an id. Unless it is a student's name, it may also end in one, as a
// clone's does: "lab-4-aokafor".
std::optional<std::size_t> match_by_id(const Person& person, const Index& by_id, bool is_a_name) {
  std::vector<std::string> keys;
  for (const std::string& id : person.ids) keys.push_back(folded(id));
  for (std::string rest = person.ids.empty() ? folded(person.name) : ""; !rest.empty();
       rest.erase(0, std::min(rest.find_first_of("-_"), rest.size() - 1) + 1)) {
    keys.push_back(rest);
    if (is_a_name) break;
  }
  for (const std::string& key : keys) {
    if (const auto entry = by_id.find(key); entry != by_id.end() && entry->second.size() == 1)
      return *entry->second.begin();
  }
  return std::nullopt;
}

bool could_be_one(const Person& a, const Person& b) {
  const std::vector<std::string> ours = words_of(folded(a.name));
  const std::vector<std::string> theirs = words_of(folded(b.name));
  return theirs.empty() || spellings_of(b.name).contains(join(ours, "")) ||
         std::find_first_of(ours.begin(), ours.end(), theirs.begin(), theirs.end()) != ours.end();
}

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

std::vector<std::optional<std::size_t>> match(const std::vector<Person>& people, Site site,
                                              const Roster& roster) {
  const bool same_ids = site != Site::none && site == roster.site;
  Index by_id;
  Index by_name;
  for (std::size_t i = 0; i < roster.students.size(); ++i) {
    const Person& student = roster.students[i].person;
    for (const std::string& id : student.ids) {
      if (!same_ids || id == student.ids.front()) by_id[folded(id)].insert(i);
    }
    for (const std::string& spelling : spellings_of(student.name)) by_name[spelling].insert(i);
  }

  std::vector<std::optional<std::size_t>> matches;
  std::map<std::size_t, int> claims;
  std::vector<std::set<std::size_t>> namesakes(people.size());
  for (std::size_t i = 0; i < people.size(); ++i) {
    const std::set<std::size_t> named = look_up(by_name, spellings_of(people[i].name));
    matches.push_back(match_by_id(people[i], by_id, !named.empty()));
    // Moodle numbers users, participants and teams apart, so its numbers can agree by chance.
    if (matches[i] && site == Site::moodle &&
        !could_be_one(people[i], roster.students[*matches[i]].person))
      matches[i].reset();
    if (matches[i]) ++claims[*matches[i]];
    if (!matches[i] && !same_ids) namesakes[i] = named;
    for (const std::size_t student : namesakes[i]) ++claims[student];
  }
  for (std::size_t i = 0; i < people.size(); ++i) {
    if (namesakes[i].size() == 1 && claims[*namesakes[i].begin()] == 1)
      matches[i] = *namesakes[i].begin();
  }
  return matches;
}

}  // namespace workbook
