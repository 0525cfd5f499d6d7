/// \file
/// How a download is laid out: which site it comes from, and at what depth its students are.
#pragma once

#include <map>
#include <set>

#include "course/course.hpp"
#include "teach/assignment/assignment.hpp"
#include "teach/download/archive.hpp"
#include "teach/sheets/roster.hpp"

namespace workbook {

inline constexpr const char* kGradescopeMetadata = "submission_metadata.yml";

struct Source {
  fs::path path{};        ///< A folder or an archive.
  std::string charset{};  ///< As visit_entries() takes it.
  fs::path results{};     ///< Is passed over, if it lies inside.
  bool one_student = false;
  std::set<std::string> answer_names{};  ///< Those of the whole course.
  std::set<std::string> named_files{};   ///< Those that the course file takes for answers.
  std::set<std::string> given_names{};   ///< Those of the files that come with a program.
  /// By each program's id, the names with which the paths of its answer files start.
  std::map<std::string, std::set<std::string>> programs{};
  std::set<std::string> chapters{};
  std::set<std::string> known_ids{};  ///< From the roster.

  /// As visit_entries(), within the limits of a download. Its errors name the download.
  void visit(const Visit& visit) const;
};

/// With the names and the ids filled in.
Source source_for(const Course& course, const Assignment& assignment,
                  const std::optional<Roster>& roster);

struct Layout {
  Site site = Site::none;
  std::vector<std::string> wrapper{};  ///< The folders around the students.
  bool one_student = false;            ///< All that is inside them is one submission.
  std::size_t title_length = 0;        ///< Of the start that Blackboard gives every name.
};

Layout find_layout(const Source& source);

/// What an operating system or a tool leaves in any folder.
bool is_system_file(const std::string& name);

}  // namespace workbook
