/// \file
/// The part of a results folder from which grading resumes. Files are kept under their hashes, and
/// verdicts under a hash of all that they depend on. A file there is either whole or absent.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/files.hpp"
#include "verdict/verdict.hpp"

namespace workbook {

/// In hexadecimal.
std::string sha256(std::string_view bytes);

/// The file has its old bytes or its new ones, whenever this process is killed.
void write_whole(const fs::path& path, std::string_view bytes);

/// The message for a disk that has no room left.
std::string disk_is_full(const fs::path& folder);
/// Throws std::runtime_error with that message, unless the folder's disk has room for some work.
void require_disk_space(const fs::path& folder);

class Store {
 public:
  /// Throws UsageError if the folder holds other things than results, or results of a later format.
  explicit Store(const fs::path& results_folder);

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  /// Returns the hash.
  [[nodiscard]] std::string keep_file(std::string_view bytes) const;
  [[nodiscard]] fs::path file_with(const std::string& hash) const;

  void keep_verdict(const std::string& key, const Verdict& verdict) const;
  /// Nothing if there is none, or it is damaged.
  [[nodiscard]] std::optional<Verdict> verdict(const std::string& key) const;
  void drop_verdict(const std::string& key) const;

 private:
  fs::path folder_;
};

}  // namespace workbook
