/// \file
/// Source code as SIM, Debian's similarity-tester, reads it: without layout, comments and includes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "teach/judging/sandbox.hpp"

namespace workbook {

struct Token {
  std::uint32_t text = 0;  ///< A hash. All strings have the same.
  int line = 0;
  bool is_name = false;  ///< A copy may have another word in its place.
};

using Tokens = std::vector<Token>;

/// The tokens of each text, of which the first 128 KiB are read. Throws std::runtime_error, with
/// the fix, if SIM is missing.
std::vector<Tokens> tokens_of(const std::vector<std::string>& texts, const Sandbox& sandbox);

/// Reads what `sim_c++ --` prints, in pieces of any size.
class TokenReader {
 public:
  /// The names of the files are `prefix` and then 0, 1, 2 and so on.
  explicit TokenReader(std::string prefix);

  void take(std::string_view output);

  std::vector<Tokens> files;

 private:
  void take_line(std::string_view line);

  std::string prefix_;
  std::string pending_;
  int line_ = 0;
};

}  // namespace workbook
