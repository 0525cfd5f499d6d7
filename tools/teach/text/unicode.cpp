#include "teach/text/unicode.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "text/text.hpp"

namespace workbook {
namespace {

// Calls `take` with each character and its bytes. A byte that is not UTF-8 is the character -1.
template <typename Take>
void for_each_character(std::string_view text, Take take) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &character);
    const std::size_t size = length > 0 ? length : 1;
    take(length > 0 ? character : -1, text.substr(0, size));
    text.remove_prefix(size);
  }
}

std::string normalised(utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*),
                       const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> result(
      form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

}  // namespace

std::string escaped_text(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](int character, std::string_view these) {
    const bool control = (character < ' ' && character != '\n' && character != '\t') ||
                         (character >= 0x7F && character < 0xA0);
    if (!control && character != 0xFFFE && character != 0xFFFF) {
      text += these;
    } else if (character != '\r') {
      for (const unsigned char byte : these) text += fmt::format("\\x{:02X}", byte);
    }
  });
  return text;
}

std::string clean_text(std::string_view bytes) {
  return normalised(utf8proc_NFC, escaped_text(bytes));
}

bool is_utf8(std::string_view bytes) {
  bool valid = true;
  for_each_character(bytes,
                     [&](int character, std::string_view) { valid = valid && character > 0; });
  return valid;
}

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::optional<std::string> from_utf16(std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  return from_left == 0 ? std::optional(text.substr(0, text.size() - to_left)) : std::nullopt;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for_each_character(text, [&](int character, std::string_view bytes) {
    const utf8proc_category_t category = utf8proc_category(character);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
      words.back() += bytes;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  });
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string folded(std::string_view text) {
  return std::string(trim(normalised(utf8proc_NFKC_Casefold, clean_text(text))));
}

std::string letters_of(std::string_view text) {
  return join(words_of(folded(text)), "");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? parts.emplace_back() : parts.back() += c;
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts)
    text.append(&part == parts.data() ? "" : between).append(part);
  return text;
}

}  // namespace workbook
