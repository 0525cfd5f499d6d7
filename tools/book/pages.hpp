/// \file
/// What the book holds: its pages, as found in the course's folders, and what they link to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace workbook {

struct BookContents {
  std::map<std::string, std::string> pages{};  ///< Doxygen's input, by the page's name.
  std::map<std::string, fs::path> pictures{};  ///< By their name in the site.
  std::vector<std::string> warnings{};         ///< About links to files that are not there.
};

/// Nothing comes from a student's answer files, and of the solutions only their skeletons.
BookContents book_contents(const Course& course);

}  // namespace workbook
