/// \file
/// Which of the files that come with a program go where. docs/instructor/programs.md has the rules.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"

namespace workbook {

/// "data/0" for "./data//0/", and "" for ".".
std::string normal_path(std::string_view path);

/// The words of a command for sh, as paths. For a pattern, it is the folder that it starts with.
std::vector<std::string> paths_in_command(std::string_view command);

/// It never lists the student's files, the manifest, a solution, or what an earlier run has left.
/// Each name is a path from the task's folder, and that of an empty folder ends in a slash.
class GivenFiles {
 public:
  using Names = std::vector<std::string>;

  /// Throws std::runtime_error if there are too many. The exercise must outlive it.
  explicit GivenFiles(const Exercise& exercise);

  [[nodiscard]] Names all() const;
  /// Without those that only hidden cases use.
  [[nodiscard]] Names for_students() const;
  /// What the build and every run have: no expected output, no checker, and no hidden data.
  [[nodiscard]] Names for_build() const;
  /// What this case's run has beside those.
  [[nodiscard]] Names for_case(const ProgramCase& one) const;
  /// All that its checker has.
  [[nodiscard]] Names for_checker(const ProgramCase& one) const;
  [[nodiscard]] bool has(const std::string& name) const { return uses_.contains(name); }

  /// `folder` takes the place of the task's.
  void copy(const Names& names, const fs::path& folder) const;

 private:
  struct Use {
    bool hidden = false;
    /// The length of the longest path by which it is an expected output or a checker's; or 0.
    std::size_t secrecy = 0;
  };

  void list(const std::string& folder, const std::set<std::string>& left_out);
  [[nodiscard]] Names those(const std::function<bool(const std::string&, const Use&)>& fits) const;

  const ProgramTask& program_;
  std::map<std::string, Use> uses_;
  std::uintmax_t bytes_ = 0;
};

}  // namespace workbook
