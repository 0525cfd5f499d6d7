/// \file
/// Lets the recorder see the end of an answer's local variables, as it sees `delete` on the heap.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace workbook {

/// The C++ source, with an object after each local variable whose memory a command might use. Its
/// destructor calls workbook_variable_ends(). The lines keep their numbers, under the name `file`.
/// Nothing if there is no such variable. This goes by the tokens alone, so the result may not
/// compile; the source is then to be compiled as it is.
std::optional<std::string> with_watched_variables(std::string_view source, const std::string& file);

}  // namespace workbook
