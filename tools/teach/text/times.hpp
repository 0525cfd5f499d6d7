/// \file
/// Times as course sites, spreadsheets and people write them.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace workbook {

using Time = std::chrono::sys_seconds;
/// How far a zone lies ahead of UTC.
using Zone = std::chrono::minutes;

/// Reads "2027-02-03 21:07:44.12 Z", "2027-02-03T21:07:44-05:00" and "2027-02-03-21-07-44". A time
/// that names no zone is in `zone`.
std::optional<Time> parse_time(const std::string& text, Zone zone = {});
/// Reads those, and "Wednesday, 3 February 2027, 9:07 PM" in any language, "3.2.2027 21:07" and
/// "2/13/2027 21:07". Nothing if the day cannot be told from the month, as in "2/3/2027 21:07".
std::optional<Time> parse_written_time(const std::string& text, Zone zone);

/// "2027-02-03T21:07:44Z", or "2027-02-03T16:07:44-05:00".
std::string time_text(Time time, Zone zone = {});
/// "3 February 2027, 16:07:44 (UTC-05:00)"
std::string time_in_words(Time time, Zone zone);

}  // namespace workbook
