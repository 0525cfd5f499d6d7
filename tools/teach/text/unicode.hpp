/// \file
/// Text from students, course sites and spreadsheets, which may hold any bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace workbook {

/// Valid UTF-8. A byte that is not, or a control character other than a line end or a tab, becomes
/// "\xB5".
std::string escaped_text(std::string_view bytes);
/// The same with its accents composed, fit for a page, XML or a cell.
std::string clean_text(std::string_view bytes);
bool is_utf8(std::string_view bytes);

bool has_utf16_mark(std::string_view bytes);
/// The UTF-8 for bytes that start with UTF-16's byte order mark. Nothing if they are not UTF-16.
std::optional<std::string> from_utf16(std::string bytes);

/// The runs of letters and digits, in any script.
std::vector<std::string> words_of(std::string_view text);
/// The text with case, and all other differences of mere spelling in Unicode, taken out.
std::string folded(std::string_view text);
/// Folded, and with only its letters and digits: "studentno" for "Student No.".
std::string letters_of(std::string_view text);

/// The parts between separators, empty ones too.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view between);

}  // namespace workbook
