/// \file
/// Small helpers for the text of findings and logs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace workbook {

/// The lines of `text`, without their LF or CRLF. They point into `text`.
std::vector<std::string_view> lines_of(std::string_view text);
std::string_view trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string lower_case(std::string_view text);
/// The text without a leading UTF-8 byte order mark.
std::string_view without_bom(std::string_view text);
/// At most `bytes` of the text, cut between UTF-8 characters, with "…" if there was more.
std::string shorten(std::string_view text, std::size_t bytes);
/// "1 buffer", "2 buffers".
std::string count_of(std::size_t count, std::string_view noun);
/// How many bytes must be added, removed or replaced to turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace workbook
