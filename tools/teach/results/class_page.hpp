/// \file
/// The class at a glance, gathered one grade at a time.
#pragma once

#include "teach/results/grade.hpp"
#include "teach/results/json.hpp"
#include "teach/results/similar.hpp"

namespace workbook {

class ClassPage {
 public:
  explicit ClassPage(const Assignment& assignment);

  void add(const Grade& grade);
  /// For its template. `reviews` are those about nobody in particular.
  [[nodiscard]] Json values(const std::vector<Review>& reviews,
                            const std::optional<std::vector<SimilarPair>>& similar) const;

 private:
  // All findings of one rule.
  struct CommonMistake {
    std::size_t students = 0;
    std::map<std::string, std::size_t> answers{};  // By exercise.
    Finding example{};
    std::string example_link{};
  };

  [[nodiscard]] Json spread() const;
  [[nodiscard]] Json commonest_mistakes() const;
  [[nodiscard]] Json pass_rates() const;

  const Assignment& assignment_;
  std::vector<double> totals_;                                // Of those who handed in.
  std::vector<std::map<std::string, std::size_t>> outcomes_;  // For each exercise.
  std::map<std::string, CommonMistake> mistakes_;
  Json students_ = Json::array();
  Json blank_ = Json::array();
  Json to_review_ = Json::array();
};

}  // namespace workbook
