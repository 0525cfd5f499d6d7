/// \file
/// Finding and reading a student's answer files. They are only ever read.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/course.hpp"

namespace workbook {

inline constexpr std::size_t kLargestAnswer = 1 << 20;

struct Answer {
  Files files{};                            ///< Those that were found.
  std::map<std::string, fs::path> paths{};  ///< Where, by file name.
  std::optional<Finding> problem{};         ///< Why they cannot be taken as they are.
  bool ambiguous = false;                   ///< The problem is a choice that is not ours to make.
};

/// The name that a file had before a course site, a browser or an editor changed it:
/// "max_pool.cl" for "Max_Pool (1).cl", "max_pool-2.cl" or "max_pool.cl.txt". Folders are dropped.
std::string original_name(std::string_view file_name);

/// Whether a folder is one whose files are never answers: ours, or a hidden one.
bool is_passed_over(std::string_view folder_name);

/// Takes answer files by their original names. A file below `chapters/` that has kept its name wins
/// over any other, and two that stand equal but differ are a problem, not a choice. For a program, a
/// file wins that lies in a folder with its id, and none is taken from another exercise's folder.
class AnswerFinder {
 public:
  AnswerFinder() = default;
  explicit AnswerFinder(const fs::path& folder) { search(folder); }

  /// Offers the files anywhere below a folder, but for those behind a link to a folder or in one
  /// that is passed over. Throws UsageError if there is no such folder.
  void search(const fs::path& folder);

  struct Candidate {
    fs::path place{};     ///< Where the student put it.
    fs::path file{};      ///< Where its bytes are.
    fs::path relative{};  ///< offer() sets it.
  };

  /// `relative` is its path in the student's folder.
  void offer(const fs::path& relative, Candidate candidate);
  /// Takes back the offers of the files that lie directly in this folder.
  void pass_over(const fs::path& folder);
  /// Takes this file or none for an Exercise::packed_name(), whatever else there is.
  void insist_on(const std::string& packed_name, std::optional<Candidate> candidate);
  /// Takes a program's files from this folder alone.
  void insist_on_folder(const Exercise& exercise, const fs::path& folder);
  [[nodiscard]] Answer find(const Exercise& exercise) const;

 private:
  [[nodiscard]] std::vector<Candidate> candidates_for(const Exercise& exercise,
                                                      const std::string& name) const;

  std::map<std::string, std::vector<Candidate>> insisted_;
  std::map<std::string, std::vector<Candidate>> in_chapters_;
  std::map<std::string, std::vector<Candidate>> elsewhere_;
};

/// `answers` is a folder, or empty for the student's chapters/. "solutions" and "chapters" mean the
/// workbook's own from any folder that has none of that name.
AnswerFinder finder_for(const Course& course, const std::string& answers);

}  // namespace workbook
