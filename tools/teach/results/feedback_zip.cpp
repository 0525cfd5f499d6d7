#include "teach/results/feedback_zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "teach/download/archive.hpp"
#include "teach/results/feedback_text.hpp"
#include "text/text.hpp"

namespace workbook {

class ArchiveWriter {
 public:
  // The ending of `name` chooses the format. For one that cannot be written, it is a zip.
  ArchiveWriter(const std::string& name, fs::path file) : file_(std::move(file)) {
    require(archive_write_set_format_filter_by_ext_def(writer_.get(), lower_case(name).c_str(),
                                                       ".zip"));
    require(archive_write_open_filename(writer_.get(), file_.c_str()));
  }

  void add(const std::string& name, const std::string& bytes) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(bytes));
    require(archive_write_header(writer_.get(), entry.get()));
    require(archive_write_data(writer_.get(), bytes.data(), bytes.size()) < 0 ? ARCHIVE_FATAL
                                                                              : ARCHIVE_OK);
  }

  void close() { require(archive_write_close(writer_.get())); }

 private:
  void require(int status) const {
    if (status >= ARCHIVE_WARN) return;
    require_disk_space(file_.parent_path());
    throw std::runtime_error("cannot write " + to_text(file_));
  }

  fs::path file_;
  std::unique_ptr<archive, decltype(&archive_write_free)> writer_{archive_write_new(),
                                                                  archive_write_free};
};

namespace {

// Canvas attaches the file to a comment under the name that the student gave their own, whatever
// we call it. So it must be a file that opens under that name.
std::string file_for_canvas(const std::string& name, const Json& feedback, const fs::path& page) {
  if (!is_archive(name)) return feedback_text(feedback);
  const ScratchFolder scratch;
  ArchiveWriter archive(name, scratch.path() / "archive");
  archive.add("feedback.html", read_file(page));
  archive.close();
  return read_file(scratch.path() / "archive");
}

// The name of the entry that holds an answer, rather than that of a report in PDF.
std::string entry_for_canvas(const Student& student) {
  for (const Work& work : student.work) {
    for (const auto& [answer, file] : work.files) {
      const std::string ending = "_" + file.place.substr(0, file.place.find('/'));
      const auto found =
          std::find_if(student.entries.begin(), student.entries.end(),
                       [&](const std::string& name) { return name.ends_with(ending); });
      if (found != student.entries.end()) return *found;
    }
  }
  return *student.entries.begin();
}

}  // namespace

FeedbackZip::FeedbackZip(Site site, fs::path file) : site_(site), file_(std::move(file)) {}

FeedbackZip::~FeedbackZip() = default;

void FeedbackZip::add(const Student& student, const Json& feedback, const fs::path& page) {
  if (student.entries.empty() || (site_ != Site::canvas && site_ != Site::moodle)) return;
  if (!zip_) zip_ = std::make_unique<ArchiveWriter>(".zip", file_);
  if (site_ == Site::canvas) {
    const std::string name = entry_for_canvas(student);
    return zip_->add(name, file_for_canvas(name, feedback, page));
  }
  // Old and new versions of Moodle both read a name without a folder.
  const std::string& name = *student.entries.begin();
  zip_->add(
      name.substr(0, name.find("_assignsubmission_")) + "_assignsubmission_file_feedback.html",
      read_file(page));
}

bool FeedbackZip::finish() {
  if (zip_) zip_->close();
  return zip_ != nullptr;
}

}  // namespace workbook
