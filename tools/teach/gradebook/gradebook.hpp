/// \file
/// The instructor's own export from Canvas or Moodle, filled in for upload.
#pragma once

#include "teach/gradebook/scale.hpp"
#include "teach/students/student.hpp"

namespace workbook {

class Gradebook {
 public:
  /// `heading` is as column_to_fill() takes it. The first and the last must outlive it. Throws
  /// UsageError if the column, or its scale, is not certain.
  Gradebook(const Roster& sheet, const std::string& heading, const Assignment& assignment);

  [[nodiscard]] std::string heading() const { return sheet_.cell(sheet_.header, column_); }
  [[nodiscard]] const Scale& scale() const { return scale_; }

  /// The text to upload. `totals` and `comments` have one for each of the class's students, and
  /// `earlier` is what the last run wrote, if any. A cell is left as it is if there is no total, no
  /// submission, or more than one, or if it says "EX". Adds to `reviews` the totals that it has left out.
  [[nodiscard]] std::string filled(const Class& all,
                                   const std::vector<std::optional<double>>& totals,
                                   const std::vector<std::string>& comments,
                                   const std::string& earlier, std::vector<Review>& reviews) const;

 private:
  [[nodiscard]] bool may_lose_points_twice(const Student& student, Site site) const;

  const Roster& sheet_;
  const Assignment& assignment_;
  std::size_t column_;
  Scale scale_;
};

}  // namespace workbook
