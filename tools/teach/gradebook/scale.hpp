/// \file
/// From a total of ours to what a gradebook's column takes.
#pragma once

#include "teach/assignment/assignment.hpp"
#include "teach/sheets/roster.hpp"

namespace workbook {

class Scale {
 public:
  /// Takes the column's maximum from the gradebook, or else from the course file. Throws UsageError,
  /// with the lines to add there, if neither has it.
  Scale(const Roster& gradebook, std::size_t column, const Assignment& assignment);

  [[nodiscard]] std::string cell_for(double total) const;
  /// As a cell; "" for a scale of words.
  [[nodiscard]] std::string maximum() const;
  /// "15 points are 100 there, as row 2 of gradebook.csv says"
  [[nodiscard]] const std::string& description() const { return description_; }

 private:
  void take_number(const Roster& gradebook, std::size_t row, const std::string& cell,
                   const Assignment& assignment);
  void take_words(const Roster& gradebook, const std::string& cell, const Assignment& assignment);
  [[nodiscard]] std::string number_text(double number) const;

  double max_total_;
  double out_of_ = 0;
  char decimal_mark_ = '.';
  std::map<double, std::string> words_;  // Moodle's grades, by the least percentage.
  std::string description_;
};

}  // namespace workbook
