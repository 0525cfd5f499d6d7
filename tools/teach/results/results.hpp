/// \file
/// The files of a results folder. docs/instructor/grading.md describes them.
#pragma once

#include "teach/gradebook/gradebook.hpp"

namespace workbook {

/// What an appeal needs in order to be replayed.
struct Provenance {
  std::string version{};
  std::string device{};
  JudgeSettings settings{};
  std::map<std::string, std::string> fingerprints{};
};

struct Summary {
  std::size_t blank = 0;      ///< Students without a total.
  std::size_t to_review = 0;  ///< Students whom a human should look at.
  std::size_t similar = 0;    ///< Pairs of answers.
  bool has_feedback_zip = false;
  bool grader_failed = false;
  std::vector<Review> reviews{};  ///< About nobody in particular.
  std::vector<Review> blanks{};   ///< Why each of the first few students has no total.
};

/// Holds one student's verdicts at a time, however large the class.
Summary write_results(const Class& all, const GradingInputs& inputs, const Provenance& provenance,
                      const std::optional<Gradebook>& gradebook, bool compares_answers);

}  // namespace workbook
