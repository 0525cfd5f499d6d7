/// \file
/// Turns a compiler's log into a finding.
#pragma once

#include <string>
#include <string_view>

#include "verdict/finding.hpp"

namespace workbook {

/// The log's first error, placed in `file`. It reads the logs of GCC, Clang, MSVC and OpenCL
/// drivers. An error inside a header is placed on the line of `file` that led to it.
Finding first_build_error(std::string_view log, const std::string& file);

/// "the compiler warns about FILE:3: …" for the log's first warning in `file`, or "".
std::string first_warning(std::string_view log, const std::string& file);

/// The first function that a linker misses, unless its name starts with `ours`; or "". It reads GNU's
/// linkers, LLVM's, Apple's and Microsoft's.
std::string undefined_function(std::string_view log, std::string_view ours);

}  // namespace workbook
