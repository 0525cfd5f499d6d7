/// \file
/// A TOML file whose mistakes are reported with their line.
#pragma once

#include <toml++/toml.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"

namespace workbook {

/// A newer workbook has written the file.
class LaterFormat : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Every function throws std::runtime_error, naming the file and the line, if it is not as asked.
class TomlFile {
 public:
  /// The file's `format` key must have this value. If it is `optional`, a file without it has format 1.
  TomlFile(const fs::path& path, int format, bool optional = false);

  [[nodiscard]] const toml::table& root() const { return root_; }
  [[nodiscard]] std::string text(const toml::table& parent, std::string_view key) const;
  [[nodiscard]] std::vector<std::string> texts(const toml::table& parent,
                                               std::string_view key) const;
  [[nodiscard]] const toml::table& table(const toml::table& parent, std::string_view key) const;
  /// The `[[key]]` tables; none if the key is absent.
  [[nodiscard]] std::vector<const toml::table*> tables(std::string_view key) const;
  /// False if the key is left out.
  [[nodiscard]] bool flag(const toml::table& parent, std::string_view key) const;
  /// Refuses any other key, since a misspelt one would change grades in silence.
  void allow(const toml::table& parent, const std::vector<std::string>& keys) const;
  [[noreturn]] void fail(const toml::node& where, std::string_view why) const;

 private:
  std::string name_;
  toml::table root_;
};

}  // namespace workbook
