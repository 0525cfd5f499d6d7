/// \file
/// Finds whom an entry of the course file means, in a time that does not grow with the class.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "teach/sheets/person.hpp"

namespace workbook {

class Directory {
 public:
  /// Returns the index of the new entry. `people` are all the names and ids that it goes by.
  std::size_t add(const std::string& label, const std::vector<Person>& people);

  /// By the label, or else by an id, or else by a name. Throws std::runtime_error, which starts with
  /// `source`, if it could be two.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& given,
                                                const std::string& source) const;

  /// What the course file should call this entry: its id if that is nobody else's, or its label.
  [[nodiscard]] std::string key_of(std::size_t index) const;

 private:
  using Index = std::map<std::string, std::set<std::size_t>>;

  [[nodiscard]] const std::set<std::size_t>& candidates(const std::string& given) const;

  std::vector<std::string> labels_;
  std::vector<std::string> first_ids_;
  Index by_label_;
  Index by_id_;
  Index by_name_;
};

}  // namespace workbook
