/// \file
/// The names in a zip, exactly as it stores them. libarchive composes their accents, and so would
/// make one folder of two whose names differ only in that.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "os/files.hpp"

namespace workbook {

class ZipNames {
 public:
  /// Knows no names if the file is not a zip.
  explicit ZipNames(const fs::path& file);

  /// The stored name of the next entry that libarchive calls this.
  std::string take(const std::string& name);

  /// How many entries the zip's directory lists, or nothing if that cannot be read.
  [[nodiscard]] std::optional<std::size_t> count() const { return count_; }

 private:
  std::optional<std::size_t> count_;
  std::map<std::string, std::deque<std::string>> stored_;
};

}  // namespace workbook
