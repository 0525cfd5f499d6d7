#include "check/playground/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "check/half.hpp"
#include "text/text.hpp"
#include "trace/kernel/parameters.hpp"

namespace workbook::playground {
namespace {

using check::from_half;
using check::to_half;

using Form = NumberType::Form;

template <typename T>
std::string as_bytes(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename T>
T from_bytes(const char* place) {
  T value{};
  std::memcpy(&value, place, sizeof value);
  return value;
}

std::string encoded_integer(const NumberType& type, std::string_view word) {
  std::string_view digits = word;
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  const bool hexadecimal = digits.starts_with("0x");
  if (hexadecimal) digits.remove_prefix(2);
  std::uint64_t size = 0;
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), size, hexadecimal ? 16 : 10);
  if (digits.empty() || stop != digits.data() + digits.size())
    throw WrongCall(fmt::format("\"{}\" is not a whole number", shorten(word, 40)));
  const bool has_sign = type.form == Form::signed_integer;
  const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * type.scalar_bytes + (has_sign ? 1 : 0));
  const std::uint64_t most_below = has_sign ? most + 1 : 0;
  if (error != std::errc() || size > (negative ? most_below : most)) {
    throw WrongCall(fmt::format("{} does not fit the type {}, which goes from {}{} to {}",
                                shorten(word, 40), type.scalar, has_sign ? "-" : "", most_below,
                                most));
  }
  // Every system that the workbook runs on has the lowest byte first.
  return as_bytes(negative ? ~size + 1 : size).substr(0, type.scalar_bytes);
}

std::string encoded_floating(const NumberType& type, std::string_view word) {
  const std::string text(word);
  char* stop = nullptr;
  errno = 0;
  const double value = type.scalar_bytes == sizeof(float) ? std::strtof(text.c_str(), &stop)
                                                          : std::strtod(text.c_str(), &stop);
  const bool overflows = errno == ERANGE && std::isinf(value);
  const std::string_view rest = word.substr(stop - text.c_str());
  if (stop == text.c_str() || !(rest.empty() || rest == "f"))
    throw WrongCall(fmt::format("\"{}\" is not a number", shorten(word, 40)));
  std::string bytes = type.scalar_bytes == sizeof(double)  ? as_bytes(value)
                      : type.scalar_bytes == sizeof(float) ? as_bytes(static_cast<float>(value))
                                                           : as_bytes(to_half(value));
  if (overflows || (std::isfinite(value) && std::isinf(type.value_at(bytes.data()))))
    throw WrongCall(fmt::format("{} is too large for the type {}", shorten(word, 40), type.scalar));
  return bytes;
}

// Extended to 64 bits, with its sign if it has one.
std::uint64_t integer_at(const NumberType& type, const char* place) {
  const bool negative =
      type.form == Form::signed_integer && (place[type.scalar_bytes - 1] & 0x80) != 0;
  std::uint64_t bits = negative ? ~std::uint64_t{0} : 0;
  std::memcpy(&bits, place, type.scalar_bytes);
  return bits;
}

}  // namespace

std::string NumberType::encoded(std::string_view word) const {
  return form == Form::floating ? encoded_floating(*this, word) : encoded_integer(*this, word);
}

std::string NumberType::decoded(const char* place) const {
  if (form == Form::unsigned_integer) return std::to_string(integer_at(*this, place));
  if (form == Form::signed_integer)
    return std::to_string(static_cast<std::int64_t>(integer_at(*this, place)));
  const double value = value_at(place);
  if (scalar_bytes == sizeof(double)) return fmt::format("{}", value);
  if (scalar_bytes == sizeof(float)) return fmt::format("{}", static_cast<float>(value));
  for (int digits = std::abs(value) < 100 ? 2 : 5; digits < 5; ++digits) {
    std::string text = fmt::format("{:.{}g}", value, digits);
    if (to_half(std::strtod(text.c_str(), nullptr)) == to_half(value)) return text;
  }
  return fmt::format("{:.5g}", value);
}

double NumberType::value_at(const char* place) const {
  if (form == Form::unsigned_integer) return static_cast<double>(integer_at(*this, place));
  if (form == Form::signed_integer)
    return static_cast<double>(static_cast<std::int64_t>(integer_at(*this, place)));
  if (scalar_bytes == sizeof(double)) return from_bytes<double>(place);
  return scalar_bytes == sizeof(float) ? from_bytes<float>(place)
                                       : from_half(from_bytes<std::uint16_t>(place));
}

std::optional<NumberType> number_type(std::string_view name) {
  constexpr std::string_view kAtomic = "atomic_";
  if (name.starts_with(kAtomic)) name.remove_prefix(kAtomic.size());
  NumberType type{.bytes = trace::size_of_type(name)};
  if (type.bytes == 0) return std::nullopt;
  type.scalar = name.substr(0, name.find_first_of("0123456789"));
  type.scalar_bytes = trace::size_of_type(type.scalar);
  type.lanes = name.ends_with('3') ? 3 : type.bytes / type.scalar_bytes;
  if (type.scalar.starts_with('u')) type.form = Form::unsigned_integer;
  if (type.scalar == "half" || type.scalar == "float" || type.scalar == "double")
    type.form = Form::floating;
  return type;
}

}  // namespace workbook::playground
