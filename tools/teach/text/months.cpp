#include "teach/text/months.hpp"

#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <set>

#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::vector<std::string> calendar_names(const std::string& language, UDateFormatSymbolType type) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UDateFormat, decltype(&udat_close)> format(
      udat_open(UDAT_PATTERN, UDAT_PATTERN, (language + "@calendar=gregorian").c_str(), u"UTC", -1,
                u"d", -1, &status),
      udat_close);
  std::vector<std::string> names;
  for (int i = 0; format && i < udat_countSymbols(format.get(), type); ++i) {
    std::array<UChar, 100> wide{};
    std::array<char, 400> name{};
    udat_getSymbols(format.get(), type, i, wide.data(), wide.size() - 1, &status);
    u_strToUTF8(name.data(), name.size() - 1, nullptr, wide.data(), -1, &status);
    names.emplace_back(name.data());
  }
  return names;
}

// For each name, the months that it means, each with the languages in which it does.
using MonthNames = std::map<std::string, std::map<unsigned, std::set<std::string>>>;

MonthNames all_month_names() {
  MonthNames all;
  const auto add = [&](const std::string& language, UDateFormatSymbolType type) {
    unsigned month = 0;
    for (const std::string& name : calendar_names(language, type)) {
      ++month;
      const std::vector<std::string> words = words_of(folded(name));  // Catalan has "de febrer".
      if (!words.empty() && name.find_first_of("0123456789") == std::string::npos)
        all[words.back()][month].insert(language);
    }
  };
  for (int i = 0; i < uloc_countAvailable(); ++i) {
    const std::string language = uloc_getAvailable(i);
    if (contains(language, "_")) continue;
    add(language, UDAT_MONTHS);
    add(language, UDAT_STANDALONE_MONTHS);
  }
  add("en", UDAT_SHORT_MONTHS);
  return all;
}

bool names_weekday(const std::string& date, std::chrono::year_month_day day,
                   const std::set<std::string>& languages) {
  const unsigned weekday = std::chrono::weekday(std::chrono::sys_days(day)).c_encoding();
  return std::any_of(languages.begin(), languages.end(), [&](const std::string& language) {
    const std::vector<std::string> names = calendar_names(language, UDAT_WEEKDAYS);
    return names.size() > weekday + 1 && contains(date, folded(names[weekday + 1]));
  });
}

}  // namespace

std::optional<std::chrono::month> month_in(const std::string& date, std::chrono::year year,
                                           std::chrono::day day) {
  static const MonthNames names = all_month_names();
  const std::string text = folded(date);
  MonthNames::mapped_type found;
  for (const std::string& word : words_of(text)) {
    const auto entry = names.find(word);
    if (entry == names.end()) continue;
    for (const auto& [month, languages] : entry->second)
      found[month].insert(languages.begin(), languages.end());
  }
  if (found.size() > 1) {
    std::erase_if(found, [&](const auto& one) {
      return !names_weekday(text, year / std::chrono::month(one.first) / day, one.second);
    });
  }
  if (found.size() != 1) return std::nullopt;
  return std::chrono::month(found.begin()->first);
}

std::string english_name_of(std::chrono::month month) {
  static const std::vector<std::string> names = calendar_names("en", UDAT_MONTHS);
  return names.at(static_cast<unsigned>(month) - 1);
}

}  // namespace workbook
