/// \file
/// The names in a zip, exactly as it stores them. libarchive composes their accents, and so would
/// make one folder of two whose names differ only in that.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "os/files.hpp"

namespace workbook {

class ZipNames {
 public:
  /// Knows no names if the file is not a zip.
  explicit ZipNames(const fs::path& file);

  /// The stored name of the next entry that libarchive calls this.
  std::string take(const std::string& name);

 private:
  std::map<std::string, std::deque<std::string>> stored_;
};

}  // namespace workbook
