/// \file
/// A library that one exercise needs, and that a student may not have.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/files.hpp"

namespace workbook {

/// The table [library] of an exercise.toml. It is looked for at each use, so installing it is all
/// that a student has to do.
struct Library {
  std::string name{};               ///< "OpenCV"
  std::string packages{};           ///< Debian's, with spaces between them.
  std::string include{};            ///< Its folder of headers, below include/.
  std::string header{};             ///< One of those, which shows that it is installed.
  std::vector<std::string> link{};  ///< The names that follow -l.

  /// That header, in /usr/local or /usr; nothing if it is in neither, or of no use to this build.
  [[nodiscard]] std::optional<fs::path> installed_header() const;
  /// Says that it is missing, and gives the command that installs it.
  [[nodiscard]] std::string fix() const;
  [[nodiscard]] std::vector<std::string> compile_flags() const;
  [[nodiscard]] std::vector<std::string> link_flags() const;
};

}  // namespace workbook
