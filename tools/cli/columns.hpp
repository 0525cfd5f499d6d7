/// \file
/// How text fills a terminal's columns. Colour codes take none, and Chinese characters two.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace workbook {

std::size_t width_of(std::string_view text);

/// One line as rows of at most `columns`, which is 2 or more. Tabs become spaces, and a colour
/// that is cut in two goes on in the next row.
std::vector<std::string> rows_of(std::string_view line, std::size_t columns);

/// With spaces after it, up to `columns`.
std::string padded(std::string_view text, std::size_t columns);

}  // namespace workbook
