/// \file
/// The numbers of OpenCL C's built-in types, as text and as bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace workbook::playground {

/// `workbook try` was called wrongly. The message says how.
class WrongCall : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A scalar or a vector type.
struct NumberType {
  enum class Form { signed_integer, unsigned_integer, floating };

  std::string scalar{};  ///< "float" for float4.
  Form form = Form::signed_integer;
  std::size_t scalar_bytes = 0;
  std::size_t lanes = 1;
  std::size_t bytes = 0;  ///< A vector of three takes the room of four.

  /// The bytes of one lane. Throws WrongCall if the word is no such number.
  [[nodiscard]] std::string encoded(std::string_view word) const;
  /// The shortest text that encoded() turns into the lane at `place`.
  [[nodiscard]] std::string decoded(const char* place) const;
  [[nodiscard]] double value_at(const char* place) const;
};

/// Nothing for a struct or a typedef.
std::optional<NumberType> number_type(std::string_view name);

}  // namespace workbook::playground
