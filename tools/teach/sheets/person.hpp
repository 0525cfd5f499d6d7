/// \file
/// A student or a team, as one download or one sheet knows them.
#pragma once

#include <string>
#include <vector>

namespace workbook {

enum class Site { none, canvas, moodle, blackboard, gradescope };

const char* name_of(Site site);
/// `none` for any other name.
Site site_named(const std::string& name);

struct Person {
  std::string name{};
  std::vector<std::string> ids{};  ///< The first is the one to show.
  Site site = Site::none;          ///< The site whose own id that first one is.
};

/// "Okafor, Ada (48213)"
std::string label_of(const Person& person);

}  // namespace workbook
