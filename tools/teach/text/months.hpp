/// \file
/// The names of the months, in every language that ICU knows.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace workbook {

/// The month that a written date names. Where a name is that of two months in two languages, the
/// name of the weekday decides. Nothing if that leaves none, or several.
std::optional<std::chrono::month> month_in(const std::string& date, std::chrono::year year,
                                           std::chrono::day day);

std::string english_name_of(std::chrono::month month);

}  // namespace workbook
