/// \file
/// From what the layer knows of a place in a program, to the file and the line that its author knows.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/installation.hpp"
#include "engine/process.hpp"
#include "verdict/program_log.hpp"

namespace workbook {

struct SourcePlace {
  fs::path file{};  ///< A source file, or with no line the program or the library.
  int line = 0;
  std::string function{};
};

class HostPlaces {
 public:
  /// Looks up all the stacks of these records at once.
  HostPlaces(const std::vector<LogRecord>& records, const Installation& installation,
             const Runner& runner);

  /// The calls in the program's own source, innermost first. Without debug information it is one
  /// place with no line, or none.
  [[nodiscard]] std::vector<SourcePlace> chain_of(const CodeStack& stack) const;

 private:
  /// By module and address. An inlined call gives several.
  std::map<std::string, std::map<std::uint64_t, std::vector<SourcePlace>>> places_;
};

/// The places for each address, from what `addr2line -a -f -i` has printed.
std::vector<std::vector<SourcePlace>> places_named_in(std::string_view output);

/// Where a line of a program's source has come from, if it is from one of these files.
SourcePlace place_in_files(std::string_view source, int line, const std::vector<fs::path>& files);

/// The file's text, or "" if it is no plain file of a source's size.
std::string source_text_of(const fs::path& file);

}  // namespace workbook
