/// \file
/// Short texts that show whether a file has changed.
#pragma once

#include <string>
#include <string_view>

namespace workbook {

/// Its length and its CRC-32: "412-9a3bc0de".
std::string fingerprint_of(std::string_view bytes);
/// The same without a byte order mark, spaces and line ends, which editors and git may change.
std::string fingerprint_of_code(std::string_view source);

}  // namespace workbook
