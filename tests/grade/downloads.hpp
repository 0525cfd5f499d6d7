// Downloads as course sites and students make them, written by libarchive.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "../e2e/command.hpp"
#include "os/os.hpp"
#include "teach/sheets/sheet.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {

struct Packed {
  std::string path{};
  std::string bytes{};
  std::string link{};  // Its target, if it is a symbolic link.
};

// The name's ending chooses the format.
inline std::string archive_of(const std::string& name, const std::vector<Packed>& entries) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  const ScratchFolder scratch;
  archive* writer = archive_write_new();
  EXPECT_EQ(archive_write_set_format_filter_by_ext(writer, name.c_str()), ARCHIVE_OK) << name;
  archive_write_open_filename(writer, (scratch.path() / "archive").c_str());
  for (const auto& [path, bytes, link] : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_mode(entry, (link.empty() ? AE_IFREG : AE_IFLNK) | 0644);
    if (!link.empty()) archive_entry_set_symlink(entry, link.c_str());
    archive_entry_set_size(entry, std::ssize(bytes));
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return read_file(scratch.path() / "archive");
}

inline std::string zip_of(const std::vector<Packed>& entries) {
  return archive_of("a.zip", entries);
}

inline void write_folder(const fs::path& folder, const std::vector<Packed>& entries) {
  for (const auto& [path, bytes, link] : entries) {
    fs::create_directories((folder / path).parent_path());
    link.empty() ? write_file(folder / path, bytes) : fs::create_symlink(link, folder / path);
  }
}

// Runs `workbook grade` on the folder `class`, into the folder `out`.
class Grades : public Command {
 protected:
  void hand_in(const std::vector<Packed>& entries) const {
    write_folder(folder() / "class", entries);
  }

  [[nodiscard]] Outcome grade(const std::vector<std::string>& options) const {
    std::vector<std::string> arguments{"grade", "class", "--out", "out"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return workbook(arguments);
  }

  // A shell script that takes the place of a program.
  void put_on_path(const std::string& name, const std::string& script) {
    write_file(folder() / "bin" / name, "#!/bin/sh\n" + script);
    fs::permissions(folder() / "bin" / name, fs::perms::owner_all);
    set("PATH", to_text(folder() / "bin") + ":" + os::environment("PATH"));
  }

  [[nodiscard]] std::string result(const std::string& name) const {
    return read_file(folder() / "out" / name);
  }

  // The lines of grades.csv, without its heading.
  [[nodiscard]] std::vector<std::string> table() const {
    std::vector<std::string> lines;
    for (const Row& row : parse_sheet(result("grades.csv"), ',').rows)
      lines.push_back(join(row, "|"));
    return {lines.begin() + 1, lines.end()};
  }

  [[nodiscard]] Json record(const std::string& student) const {
    const Json results = Json::parse(result("results.json"));
    for (const Json& entry : results.at("students")) {
      if (entry.at("student") == student) return entry;
    }
    throw std::logic_error(student + " is not in results.json");
  }
};

using SlowGrades = Grades;
using Lines = std::vector<std::string>;

inline constexpr const char* kTenPercentADay =
    "deadline = 2027-02-03T23:59:00-05:00\n[late]\npercent_per_day = 10\ngrace_minutes = "
    "15\nmost_days = 3\n";

}  // namespace workbook
