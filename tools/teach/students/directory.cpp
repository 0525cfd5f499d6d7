#include "teach/students/directory.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "teach/students/matching.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {

std::size_t Directory::add(const std::string& label, const std::vector<Person>& people) {
  const std::size_t index = labels_.size();
  labels_.push_back(label);
  first_ids_.push_back(people.empty() || people.front().ids.empty() ? ""
                                                                    : people.front().ids.front());
  by_label_[label].insert(index);
  for (const Person& person : people) {
    for (const std::string& id : person.ids) by_id_[folded(id)].insert(index);
    for (const std::string& spelling : spellings_of(person.name)) by_name_[spelling].insert(index);
  }
  return index;
}

const std::set<std::size_t>& Directory::candidates(const std::string& given) const {
  static const std::set<std::size_t> nobody;
  if (const auto found = by_label_.find(clean_text(given)); found != by_label_.end())
    return found->second;
  if (const auto found = by_id_.find(folded(given)); found != by_id_.end()) return found->second;
  const auto found = by_name_.find(letters_of(given));
  return found != by_name_.end() ? found->second : nobody;
}

std::optional<std::size_t> Directory::find(const std::string& given,
                                           const std::string& source) const {
  const std::set<std::size_t>& found = candidates(given);
  if (found.size() > 1)
    throw std::runtime_error(fmt::format("{}: \"{}\" could be {} or {}. Give the id.", source,
                                         given, labels_[*found.begin()], labels_[*found.rbegin()]));
  return found.empty() ? std::nullopt : std::optional(*found.begin());
}

std::string Directory::key_of(std::size_t index) const {
  const std::set<std::size_t>& found = candidates(first_ids_[index]);
  const bool is_own = !first_ids_[index].empty() && found.size() == 1 && found.contains(index);
  return is_own ? first_ids_[index] : labels_[index];
}

}  // namespace workbook
