/// \file
/// What one student, or one group, handed in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "teach/intake/layouts.hpp"
#include "teach/words.hpp"

namespace workbook {

struct Person {
  std::string name{};
  std::vector<std::string> ids{};  ///< The first is the one to show.
};

/// A file with an answer's name.
struct HandedFile {
  std::string place{};  ///< Its path in the submission, archives included: "lab.zip/max_pool.cl".
  std::string hash{};
};

struct Submission {
  std::vector<Person> people{};
  std::optional<Time> time{};
  bool marked_late = false;
  std::vector<HandedFile> files{};
  /// Why a part could not be read, which may have held answers.
  std::vector<std::string> faults{};
  /// A few files that are not answers, though they may have been meant to be.
  std::vector<std::string> others{};
  std::vector<Submission> earlier{};  ///< Earlier attempts, oldest first.
};

struct Download {
  Site site = Site::none;
  std::vector<Submission> submissions{};
  std::vector<std::string> strays{};  ///< Entries that are nobody's.
};

}  // namespace workbook
