/// \file
/// Names and times as course sites and people write them.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace workbook {

/// Valid UTF-8 with its accents composed, fit for a page, XML or a cell. A stray byte or a control
/// character other than a line end or a tab becomes "\xB5".
std::string clean_text(std::string_view bytes);
bool is_utf8(std::string_view bytes);

/// The runs of letters and digits, in any script.
std::vector<std::string> words_of(std::string_view text);
/// The text with case, and all other differences of mere spelling in Unicode, taken out.
std::string folded(std::string_view text);

/// The parts between separators, empty ones too.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view between);
bool is_number(std::string_view text);

using Time = std::chrono::sys_seconds;

/// Reads "2027-02-03 21:07:44.12 Z", "2027-02-03T21:07:44-05:00" and "2027-02-03-21-07-44". A time
/// that names no zone lies `zone` ahead of UTC.
std::optional<Time> parse_time(const std::string& text, std::chrono::minutes zone = {});
/// "2027-02-03T21:07:44Z"
std::string time_text(Time time);

/// "17.5": at most two decimals, and no separator of thousands.
std::string score_text(double score);

}  // namespace workbook
