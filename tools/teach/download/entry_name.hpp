/// \file
/// Whose an entry of a download is, from the name that the course site gave it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "teach/sheets/person.hpp"

namespace workbook {

struct EntryName {
  Site site = Site::none;
  std::string name{};  ///< The student's or the group's; empty where the site gives none.
  std::string id{};
  std::string attempt{};       ///< Blackboard's time, in its own zone.
  std::string attempt_word{};  ///< What stands before it: "attempt", in the site's language.
  bool late = false;
  std::string file{};  ///< The name that the student gave it; empty for the student's folder.
};

/// Nothing if the name is not as that site writes them. A Canvas name can be read in several ways
/// if it has more numbers than two, and then the first that `is_likely` accepts wins.
std::optional<EntryName> read_entry_name(
    Site site, const std::string& name,
    const std::function<bool(const EntryName&)>& is_likely = {});

}  // namespace workbook
