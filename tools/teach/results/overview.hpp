/// \file
/// The class at a glance, gathered one grade at a time.
#pragma once

#include "teach/results/views.hpp"

namespace workbook {

class Overview {
 public:
  explicit Overview(const Assignment& assignment);

  void add(const Grade& grade);
  /// For the template of the class page.
  [[nodiscard]] Json values() const;

 private:
  struct Mistake {
    std::size_t count = 0;
    Finding example{};
    std::string slug{};  // Of the student whom the example is from.
  };

  struct Tally {
    std::map<std::string, std::size_t> outcomes{};
    std::map<std::string, Mistake> mistakes{};
  };

  [[nodiscard]] Json spread() const;
  [[nodiscard]] static Json values_of(const Exercise& exercise, const Tally& tally);

  const Assignment& assignment_;
  std::vector<double> totals_;  // Of those who handed in.
  std::vector<Tally> tallies_;
  Json students_ = Json::array();
  Json doubted_ = Json::array();
};

}  // namespace workbook
