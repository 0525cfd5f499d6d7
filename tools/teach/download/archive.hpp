/// \file
/// The entries of a folder or an archive. Nothing is ever unpacked to a path that an archive names.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"

namespace workbook {

struct Entry {
  enum class Type { file, folder, link };  ///< Whatever is not the first two counts as a link.

  /// Never empty, and with no "." or "" among its parts. They are as escaped_text() leaves them.
  std::vector<std::string> path{};
  Type type = Type::file;
  std::uint64_t size = 0;  ///< As the archive claims.
  fs::path on_disk{};      ///< Empty inside an archive.
  /// Hands over the bytes, a piece at a time, until `take` returns false. Only during the visit.
  /// Throws std::runtime_error, with the cause, if they are damaged.
  std::function<void(const std::function<bool(std::string_view)>& take)> read{};
};

/// Returns whether to look inside a folder; an archive's entries all come anyway.
using Visit = std::function<bool(const Entry&)>;

/// Judges by the ending alone.
bool is_archive(std::string_view name);

/// `charset` is that of the names in a zip that does not say; empty leaves their bytes as they are.
/// Throws std::runtime_error, with the cause, if the archive cannot be read to its end.
void visit_entries(const fs::path& folder_or_archive, const std::string& charset,
                   const Visit& visit);

}  // namespace workbook
