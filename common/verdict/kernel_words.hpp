/// \file
/// The words of a kernel's source: those of OpenCL C, and those that come from somewhere else.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace workbook {

/// The names, numbers, strings and signs of `code`, which they point into. Comments are left out. A
/// sign is one character, or one of `...`, `::` and `<<<`.
std::vector<std::string_view> kernel_tokens(std::string_view code);

/// Whether `word` is in `list`, whose words are separated by spaces.
bool is_listed(std::string_view word, std::string_view list);

/// The list of the macros that only a device with double has.
inline constexpr std::string_view kDoubleConstants =
    "M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 "
    "M_SQRT1_2 DBL_MAX DBL_MIN DBL_EPSILON";

/// A name that OpenCL C 1.2 does not have.
struct ForeignWord {
  std::string_view rule{};  ///< It says where the name comes from.
  std::string instead{};    ///< The code to write in its place, if there is any.
};

std::optional<ForeignWord> foreign_word(std::string_view word);
/// Whether it is the name of a function that only clang and GCC have, such as `__builtin_clz`.
bool is_compiler_function(std::string_view name);
/// OpenCL C's own way to write such a function, or "".
std::string portable_form_of(std::string_view compiler_function);

/// Whether OpenCL C has this function only for floating-point arguments.
bool is_float_function(std::string_view name);
/// Whether it is one of OpenCL C's functions for numbers, vectors or work-items.
bool is_built_in_function(std::string_view name);
/// The built-in function, or the other name, of which `word` is most likely a misspelling; or "".
std::string nearest_built_in_name(std::string_view word, bool is_function);

}  // namespace workbook
