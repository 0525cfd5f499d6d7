/// \file
/// A command that an exercise adds to the workbook, by the table [command] of its exercise.toml.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/files.hpp"

namespace workbook {

/// Published files that a command reads, and that are too large to come with the workbook.
struct DataSet {
  std::string name{};
  std::string folder{};              ///< Where `package` puts them.
  std::vector<std::string> files{};  ///< Without the .gz that each may have.
  std::string package{};             ///< Debian's.
  std::string source{};              ///< Where to download them on other systems.
};

/// It runs the exercise's ungraded check AsACommand on the answer: see check/command.hpp.
struct ExerciseCommand {
  std::string name{};
  std::string help{};
  std::string success{};                         ///< Completes "Exits with 0 if".
  std::map<std::string, std::string> options{};  ///< The help of each, by its name without --.
  std::optional<DataSet> data{};
};

/// The bytes of the file NAME.gz, unpacked, or those of NAME if someone has unpacked it already.
/// Throws std::runtime_error, naming the file and its fault.
std::string read_unpacked(const fs::path& folder, const std::string& name);

}  // namespace workbook
