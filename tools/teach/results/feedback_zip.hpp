/// \file
/// Every student's feedback in one zip, as Canvas and Moodle take it back.
#pragma once

#include <memory>

#include "teach/results/json.hpp"
#include "teach/students/student.hpp"

namespace workbook {

class ArchiveWriter;

/// Its functions throw std::runtime_error if the file cannot be written.
class FeedbackZip {
 public:
  FeedbackZip(Site site, fs::path file);
  ~FeedbackZip();
  FeedbackZip(const FeedbackZip&) = delete;
  FeedbackZip& operator=(const FeedbackZip&) = delete;

  /// `feedback` has the values of the student's `page`.
  void add(const Student& student, const Json& feedback, const fs::path& page);
  /// Whether there is a zip. There is none unless the download has the site's own names.
  bool finish();

 private:
  Site site_;
  fs::path file_;
  std::unique_ptr<ArchiveWriter> zip_;
};

}  // namespace workbook
