/// \file
/// Numbers as spreadsheets write them, and scores as we do.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace workbook {

inline constexpr const char* kDigits = "0123456789";

/// Whether it has digits, and nothing else.
bool is_number(std::string_view text);

struct WrittenNumber {
  double value = 0;
  char decimal_mark = '.';
  /// As "1,000": what `value` takes for the decimal mark may separate thousands.
  bool ambiguous = false;
};

/// Reads "17.5", "17,5", "1,000.00" and "1 000". Nothing for a sign, or any other text.
std::optional<WrittenNumber> parse_number(std::string_view text);

double to_hundredths(double points);
/// "17.5": at most two decimals, and no separator of thousands.
std::string score_text(double score);
/// "" for no score.
std::string score_text(const std::optional<double>& score);

}  // namespace workbook
