/// \file
/// The files of a results folder. docs/grading.md describes them.
#pragma once

#include "teach/results/gradebook.hpp"

namespace workbook {

/// What an appeal needs in order to be replayed.
struct Provenance {
  std::string version{};
  std::string device{};
  Conditions conditions{};
  std::map<std::string, std::string> fingerprints{};
};

struct Summary {
  std::size_t blank = 0;    ///< Students without a total.
  std::size_t doubted = 0;  ///< Students whom a human should look at.
  bool grader_failed = false;
  std::vector<std::string> remarks{};  ///< About nobody in particular.
};

/// Renames a table that the instructor has changed, so that it is not written over, and says so.
std::optional<std::string> keep_if_edited(const fs::path& table, const Store& store);

/// Holds one student's verdicts at a time, however large the class.
Summary write_results(const Class& all, const Enrolment& enrolment, const Provenance& provenance,
                      const std::optional<Gradebook>& gradebook);

}  // namespace workbook
