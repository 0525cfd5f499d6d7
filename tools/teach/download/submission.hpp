/// \file
/// What one student, or one team, handed in.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "teach/sheets/person.hpp"
#include "teach/sheets/sheet_times.hpp"

namespace workbook {

struct HandedFile {
  std::string place{};  ///< Its path in the submission, archives included: "lab.zip/kernel.cl".
  std::string hash{};
  std::string answer{};  ///< The name of the answer file that it is, or may be.
};

struct Submission {
  std::vector<Person> people{};
  HandInTime when{};
  std::vector<HandedFile> files{};  ///< Those with an answer's name.
  /// Those whose name is near an answer's, and those that the course file names.
  std::vector<HandedFile> renamed{};
  /// Why a part could not be read, which may have held answers.
  std::vector<std::string> faults{};
  std::vector<std::string> other_code{};  ///< A few source files with names that say nothing.
  std::vector<std::string> others{};      ///< A few more files that were not taken.
  std::vector<Submission> earlier{};      ///< Earlier attempts, oldest first.
  /// For a folder of earlier results: the label and the other names that it had there.
  std::string label{};
  std::vector<Person> aliases{};
  std::set<std::string> entries{};  ///< The names that the course site gave its files or folders.
};

struct Download {
  Site site = Site::none;
  std::vector<Submission> submissions{};
  std::vector<std::string> unowned{};  ///< Entries that are nobody's.
  bool from_results = false;           ///< It is answers/ of earlier results, or a folder in it.
};

}  // namespace workbook
